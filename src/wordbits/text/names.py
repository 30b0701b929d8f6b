"""When two labels, or two column names, are the same one."""

import re
import unicodedata

from wordbits.text.markup import ENTITY, character_for
from wordbits.text.tokens import INVISIBLE


def plain(name: str) -> str:
    """What is left of a label or column name without the differences that nobody means.

    >>> plain(" Dry  Red."), plain("4.0"), plain("C++")
    ('dry red', '4', 'c++')
    """
    name = (
        INVISIBLE.sub("", ENTITY.sub(character_for, name)).replace("\u200b", "").replace("\0", "")
    )
    name = unicodedata.normalize("NFKC", name).casefold().replace("i\u0307", "i")
    return re.sub(r"(?<=\w)\.$|(?<=\d)\.0$", "", " ".join(name.replace("’", "'").split()))
