"""Exercises of "TF-IDF"."""

import numpy as np

from wordbits.exercises.kinds import Choice, Code, Number
from wordbits.tfidf import IDF

oak = Number(
    2 * np.log(100 / 10),
    tolerance=0.011,
    mistakes={
        2 / 20 * np.log(10): "That takes tf as a share of the review. Here tf is the count.",
        np.log(10): "That is the idf alone. Multiply it by the tf.",
        2 * np.log10(10): "You used the base-10 logarithm. This idf uses ln, the natural one.",
        2 * np.log2(10): "You used the base-2 logarithm. This idf uses ln, the natural one.",
        2 * 10: "You left out the logarithm.",
        2 * np.log(1 / 10): "The fraction is upside down: it is N / df.",
        2 * (1 + np.log(101 / 11)): "That is scikit-learn's idf. The textbook's is ln(N / df).",
    },
    hint="Multiply the count in this review by ln(N / df).",
)


def df(counts: np.ndarray) -> np.ndarray:
    return (counts > 0).sum(axis=0)


smooth_idf = Code(
    lambda counts: IDF["scikit-learn"](len(counts), df(counts)),
    cases=[(np.array([[1, 1, 0], [0, 1, 1]]),), (np.array([[3, 1], [0, 2], [1, 1], [0, 1]]),)],
    mistakes={
        lambda counts: IDF["plain"](len(counts), df(counts)): (
            "That is the textbook idf. scikit-learn adds 1 to N, to df and to the result."
        ),
        lambda counts: IDF["scikit-learn"](len(counts), df(counts)) - 1: (
            "Nearly. Add 1 after taking the logarithm."
        ),
        lambda counts: 1 + IDF["plain"](len(counts), df(counts)): (
            "Nearly. Add 1 to both N and df inside the logarithm."
        ),
        lambda counts: IDF["scikit-learn"](len(counts), counts.sum(axis=0)): (
            "You added up the counts. df is the number of documents whose count is above zero."
        ),
    },
)

highest_idf = Choice(
    "c",
    {
        "a": "It is the most useful word, but idf never sees the labels. It sees only df.",
        "b": "A word in nearly every review gets an idf near zero.",
        "c": "The rarest word weighs most, even though it says nothing about the colour.",
    },
)
