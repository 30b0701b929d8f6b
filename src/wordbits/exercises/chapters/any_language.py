"""Exercises of "Any language"."""

import unicodedata
from typing import Literal

from wordbits.exercises.kinds import Choice, Code, Number
from wordbits.text.tokens import tokenize

TEXT = "我喜欢红酒，你呢"

chinese_tokens = Number(
    len(tokenize(TEXT)),
    tolerance=0.1,
    mistakes={
        len(tokenize(TEXT.replace("，", ""))): "No pair reaches across the comma.",
        5 + 2: "Those are the single characters. Add the pairs of neighbours.",
        4 + 1: "Those are the pairs. The single characters are tokens too.",
        5 + 2 + 2 + 1: "The pairs overlap: a run of five characters has four of them.",
        2 * (5 + 2): "A run has one pair fewer than it has characters.",
        2: "That is what scikit-learn finds: one token on each side of the comma.",
    },
    hint="Take each run by itself. Count its characters, then its pairs of neighbours.",
    praise="A run of n characters gives 2n − 1 tokens.",
)


def standard(text: str, form: Literal["NFC", "NFKC", "NFKD"] = "NFKC") -> str:
    return unicodedata.normalize(form, text).lower()


def only_ascii(text: str) -> bytes:
    return standard(text, "NFKD").encode("ascii", "ignore")


def without_marks(text: str) -> list[str]:
    return [c for c in standard(text, "NFKD") if not unicodedata.category(c).startswith("M")]


same_word = Code(
    lambda one, other: standard(one) == standard(other),
    cases=[
        ("ros\u00e9", "rose\u0301"),
        ("ROSÉ", "rosé"),
        ("ｗｉｎｅ", "wine"),
        ("rosé", "rose"),
        ("вино", "вода"),
    ],
    mistakes={
        lambda one, other: one.lower() == other.lower(): (
            "Lower case is not enough: é can be one code point or two. Normalise first."
        ),
        lambda one, other: (
            unicodedata.normalize("NFKC", one) == unicodedata.normalize("NFKC", other)
        ): "Normalisation leaves capitals alone. Put the words in lower case too.",
        lambda one, other: standard(one, "NFC") == standard(other, "NFC"): (
            "NFC and NFD leave wide letters such as ｗ as they are. Use NFKC."
        ),
        lambda one, other: without_marks(one) == without_marks(other): (
            "You removed the marks, so rosé is now a rose, and Hindi has lost its vowels."
        ),
        lambda one, other: only_ascii(one) == only_ascii(other): (
            "You kept only ASCII, so all Russian words are now the same empty word."
        ),
    },
)

silent_fault = Choice(
    "c",
    {
        "a": "Hindi beat the baseline by a wide margin too. How many of its letters were lost?",
        "b": "Every fold uses the same tokeniser. Would a fault make them disagree?",
        "c": "A score cannot tell you what it would have been. The tokens can.",
    },
)
