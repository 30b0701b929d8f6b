"""Bytes to text, by chardet's guess at the encoding."""

from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE, BOM_UTF32_BE, BOM_UTF32_LE

import chardet
import numpy as np
from ftfy.badness import is_bad

from wordbits.files.messages import SAVE_AS, quote
from wordbits.files.tidying import plain_line_ends

# What spreadsheets and editors write. Offered every encoding, chardet misjudges more short files.
ENCODINGS = [
    *["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"],
    *[f"cp{page}" for page in [*range(1250, 1259), 874, 932, 949]],
    *["gb18030", "big5", "mac_roman", "iso8859_2", "koi8_r"],
]
EVIDENCE = 200_000  # bytes, from the first that is not ASCII
# One line of Polish scores a little more. Excel's usual encoding needs no such proof.
LEAST_CONFIDENCE, USUAL = 0.15, "cp1252"
CHARDET_IS_OLD = tuple(map(int, chardet.__version__.split(".")[:2])) < (7, 8)


def detect(data: bytes, enough: int) -> tuple[str | None, float]:
    """The likeliest encoding, if this is text at all, and how likely it is."""
    if not CHARDET_IS_OLD:
        found = chardet.detect(
            data, max_bytes=enough, include_encodings=ENCODINGS, compat_names=False,
            no_match_encoding=None,
        )  # fmt: skip
        return found["encoding"], found["confidence"]
    # Colab's chardet is confidently wrong about many code pages, so there nothing is guessed.
    if data.startswith((BOM_UTF32_BE, BOM_UTF32_LE)):
        return "utf-32", 1
    if data.startswith((BOM_UTF16_BE, BOM_UTF16_LE)):
        return "utf-16", 1
    return None if b"\0" in data[:1000] else "utf-8", 1


def guess(data: bytes) -> tuple[str, str]:
    """The encoding to try, and a note on it unless it is plain."""
    first = int(np.argmax(np.frombuffer(data or b" ", np.uint8) > 127))
    name, confidence = detect(data, first + EVIDENCE)
    if name is None:
        raise ValueError(f"This does not look like text. {SAVE_AS} If it is text, give encoding=.")
    if name.startswith(("utf", "ascii")):
        return name, ""
    sample = data[max(0, first - 15) : first + EVIDENCE].decode(name, "replace")
    # One stray byte makes chardet rule out UTF-8, and ftfy knows the garbling that would follow.
    if is_bad(sample) or (confidence < LEAST_CONFIDENCE and name != USUAL):
        return "utf-8", f"As {name}, it would read {quote(sample)}."
    return name, (
        f"Guessed the encoding {name}. If {quote(sample)} looks wrong, "
        f'name another, such as encoding="{USUAL}", or save as CSV UTF-8.'
    )


def as_utf8(data: bytes, encoding: str | None) -> tuple[bytes, list[str]]:
    """The text in UTF-8, with plain line ends, and a note if its encoding had to be guessed."""
    encoding, note = (encoding, "") if encoding else guess(data)
    try:
        text = data.decode(encoding)
    except LookupError:
        raise ValueError(f'There is no encoding “{encoding}”. Try "utf-8" or "{USUAL}".') from None
    except UnicodeDecodeError as error:
        line = (
            plain_line_ends(error.object[: error.start].decode(encoding, "replace")).count("\n") + 1
        )
        raise ValueError(
            f"Line {line} is not valid {encoding}. Retype it or, if the whole file is in another "
            f'encoding, name that, such as encoding="{USUAL}". {note}'.strip()
        ) from None
    if encoding not in ("utf-8", "ascii") or "\r" in text:
        data = plain_line_ends(text).encode()
    return data.removeprefix(BOM_UTF8), [note] if note else []
