"""Repairs that are right for every language written in a script.

Unicode normalisation misses some sequences that look the same and mean the same. Most of these
come from The Unicode Standard's chapters on each script.
"""

import re
import unicodedata
from functools import cache


def two_part_vowels(table: str) -> dict[str, str]:
    """Read entries such as "अ+ा=आ": a vowel letter that was typed as a letter and a sign."""
    return dict(entry.replace("+", "").split("=") for entry in table.split())


def thai_or_lao(e: str, ae: str, vowels: str, tones: str, ring: str, aa: str) -> dict[str, str]:
    am = chr(ord(aa) + 1)
    return {
        e + e: ae,
        f"([{tones}])([{vowels}])": r"\2\1",  # the tone mark goes last, whichever was typed first
        f"{ring}([{tones}]?){aa}": rf"\1{am}",
    }


CHILLUS = {
    f"{letter}\u0d4d\u200d": chillu for letter, chillu in zip("ണനരലളക", "ൺൻർൽൾൿ", strict=True)
}
KHMER_SUBSCRIPT = "\u17d2[\u1780-\u17a2]"

# Each script's patterns, and what replaces them, in order. They see the text after NFKC.
REPAIRS: dict[str, dict[str, str]] = {
    # The marks for stress, exclamation and question stand inside the word.
    "ARMENIAN": {"[\u055b\u055c\u055e\u055f]": "", "\u055a": "'"},
    "HEBREW": {
        "\u05f3": "'",
        # A quotation mark near the end of a word is typed for the abbreviation mark.
        "(?<=[\u05d0-\u05ea])(?:[\"”]|'')(?=[\u05d0-\u05ea]{1,3}(?![\u05d0-\u05ea]))": "\u05f4",
        "\u05f0": "\u05d5\u05d5",  # Yiddish keyboards have keys for three pairs of letters
        "\u05f1": "\u05d5\u05d9",
        "\u05f2": "\u05d9\u05d9",
    },
    "DEVANAGARI": two_part_vowels(
        "ा+े=ो ा+ै=ौ ा+ॅ=ॉ अ+ा=आ अ+ो=ओ अ+ौ=औ अ+ॉ=ऑ अ+ॅ=ॲ आ+े=ओ आ+ै=औ आ+ॅ=ऑ ए+े=ऐ ए+ॅ=ऍ"
    )
    | {"\u0930\u094d\u200d": "\u0931\u094d"},  # the "eyelash" r of Marathi and Nepali
    # Khanda ta and the chillus were spelt with a joiner before they had code points.
    "BENGALI": two_part_vowels("অ+া=আ") | {"\u09a4\u09cd\u200d": "\u09ce"},
    "MALAYALAM": two_part_vowels("െ+െ=ൈ ഇ+ൗ=ഈ ഉ+ൗ=ഊ എ+െ=ഐ ഒ+ാ=ഓ ഒ+ൗ=ഔ")
    | CHILLUS
    | {"\u0d7b\u0d4d\u0d31": "\u0d28\u0d4d\u0d31"},
    "GURMUKHI": two_part_vowels("ਅ+ਾ=ਆ ਅ+ੈ=ਐ ਅ+ੌ=ਔ ੲ+ਿ=ਇ ੲ+ੀ=ਈ ੲ+ੇ=ਏ ੳ+ੁ=ਉ ੳ+ੂ=ਊ ੳ+ੋ=ਓ"),
    "GUJARATI": two_part_vowels("ા+ે=ો ા+ૈ=ૌ અ+ા=આ અ+ે=એ અ+ૈ=ઐ અ+ો=ઓ અ+ૌ=ઔ અ+ૅ=ઍ અ+ૉ=ઑ આ+ે=ઓ આ+ૈ=ઔ"),
    "ORIYA": two_part_vowels("ଅ+ା=ଆ ଏ+ୗ=ଐ ଓ+ୗ=ଔ"),
    "TAMIL": {"\u0bb6\u0bcd\u0bb0\u0bc0": "\u0bb8\u0bcd\u0bb0\u0bc0"},  # two codings of "shri"
    "TELUGU": two_part_vowels("ఒ+ౕ=ఓ ఒ+ౌ=ఔ"),
    "KANNADA": two_part_vowels("ಒ+ೌ=ಔ"),
    "SINHALA": two_part_vowels("ෙ+ෙ=ෛ අ+ා=ආ අ+ැ=ඇ අ+ෑ=ඈ උ+ෟ=ඌ එ+්=ඒ එ+ෙ=ඓ ඔ+ෟ=ඖ"),
    "THAI": thai_or_lao("เ", "แ", "\u0e31\u0e34-\u0e37", "\u0e48-\u0e4b", "\u0e4d", "า"),
    "LAO": thai_or_lao("ເ", "ແ", "\u0eb1\u0eb4-\u0eb7\u0ebb", "\u0ec8-\u0ecb", "\u0ecd", "າ"),
    "KHMER": {
        "(?<=[\u1780-\u17d3])[\u200c\u200d]+": "",
        f"([\u17b6-\u17c5])((?:{KHMER_SUBSCRIPT})+)": r"\2\1",  # subscripts go before the vowel
        f"(\u17d2\u179a)({KHMER_SUBSCRIPT})": r"\2\1",  # and r goes last among them
        "\u17d2\u178a": "\u17d2\u178f",  # subscript da and ta are drawn alike
        "\u17c1\u17b8": "\u17be",
        "\u17c1\u17b6": "\u17c4",
    },
    "MYANMAR": {
        "(?<=[\u1000-\u109f])[\u200c\u200d]+": "",
        "([\u102f\u1030])([\u102d\u102e\u1032])|(\u1036)(\u102f)": r"\2\1\4\3",
        "(?<![\u1040-\u1049.,])\u1040(?=[\u1000-\u103f])": "\u101d",  # zero, typed for the letter wa
    },
    "TIBETAN": {"\u0f0b+": "\u0f0b"},
}


@cache
def script_of(character: str) -> str:
    """The first word of the character's Unicode name, which for a letter is its script."""
    return unicodedata.name(character, "").partition(" ")[0]


@cache
def any_fault(script: str) -> re.Pattern[str]:
    return re.compile("|".join(REPAIRS[script]))


def repair(text: str, characters: set[str]) -> str:
    """Apply the repairs for the scripts that these characters belong to."""
    for script in sorted(REPAIRS.keys() & set(map(script_of, characters))):
        if any_fault(script).search(text):
            for pattern, standard in REPAIRS[script].items():
                text = re.sub(pattern, standard, text)
    return text
