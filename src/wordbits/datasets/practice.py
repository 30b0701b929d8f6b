"""Made-up documents that let every cell run in a room with no network."""

import os
import sys

import numpy as np
import pandas as pd

from wordbits.datasets.tables import TABLES, table

NOTICE = (
    "PRACTICE MODE: these documents are made up, from word counts of the real ones.\n"
    "Every cell will run, but the numbers below are NOT the book's findings."
)
CELLS_TOLD: set[int] = set()


def practising() -> bool:
    """Whether the loaders give made-up documents, as they do if `WORDBITS_PRACTICE` is 1."""
    return os.environ.get("WORDBITS_PRACTICE") == "1"


def announce() -> None:
    """Print the notice: in a notebook, once for each cell that is run."""
    from IPython.core.getipython import get_ipython

    if shell := get_ipython():
        if shell.execution_count in CELLS_TOLD:
            return
        CELLS_TOLD.add(shell.execution_count)
    rule = "=" * 78
    print(rule, NOTICE, rule, sep="\n", file=sys.stderr)


def write_word_counts(corpus: str, ranking: pd.DataFrame, labels: pd.Series) -> None:
    """Save the counts from `rank_words` in the form that `draw_documents` reads."""
    counts = ranking.filter(regex="^in ").rename(columns=lambda name: name.removeprefix("in "))
    sizes = labels.value_counts().rename("(documents)").to_frame().T[counts.columns]
    rows = pd.concat([sizes, counts.sort_index()])
    rows.to_csv(TABLES / f"practice/{corpus}.csv", index_label="word")


def draw_documents(corpus: str, n_documents: int) -> tuple[list[str], np.ndarray]:
    """Draw texts and their labels from `data/practice/<corpus>.csv`, the same every time.

    That table has a row per word and a column per class, and counts the documents with the word.
    Its first row, "(documents)", has the class sizes.
    """
    announce()
    counts = table(f"practice/{corpus}", index_col="word")
    sizes, counts = counts.iloc[0].to_numpy(), counts.iloc[1:]
    words, shares = counts.index.to_numpy(), counts.to_numpy().T / sizes[:, None]
    random = np.random.default_rng(0)
    classes = random.choice(len(sizes), n_documents, p=sizes / sizes.sum())
    texts = [
        " ".join(random.permutation(words[random.random(len(words)) < shares[label]]))
        for label in classes
    ]
    return texts, counts.columns.to_numpy()[classes]
