"""Remove from a text what only its way into the file put there."""

import unicodedata

import numpy as np
import pyarrow as pa

from wordbits.support.columns import bytes_of, holding, rewrite
from wordbits.text.markup import FIRST_CHARACTERS, without_markup

NO_BREAK_SPACE_START = b"\xc2"


def tidy(text: str) -> str:
    text = without_markup(text).replace("\xa0", " ").replace("\0", "")
    return unicodedata.normalize("NFC", plain_line_ends(text)).strip()


def plain_line_ends(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def tidy_texts(texts: pa.Array) -> pa.Array:
    """`tidy` for each text, passing over those that it cannot change."""
    data, edges = bytes_of(texts)
    if len(data) == 0:
        return texts
    ends = np.array([edges[:-1], edges[1:] - 1])
    outermost = data.take(ends, mode="clip")
    padded = ((outermost <= ord(" ")) | (outermost > 127)).any(axis=0)
    suspects = holding(
        texts, b"\r\0" + NO_BREAK_SPACE_START + FIRST_CHARACTERS, also=may_be_an_accent
    )
    return rewrite(texts, suspects | padded, tidy)


def may_be_an_accent(data: np.ndarray) -> np.ndarray:
    """In UTF-8, Latin letters start below byte CC, and curly quotation marks and dashes with E2."""
    return (data >= 0xCC) & (data != 0xE2)
