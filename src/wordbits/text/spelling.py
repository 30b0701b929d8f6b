"""Spelling rules that are right for one language and wrong for another."""

from collections.abc import Iterable
from functools import cache
from typing import TypeVar

import langcodes
import regex

Rules = dict[str, str]
Entry = TypeVar("Entry")


def swap(typed: str, standard: str) -> Rules:
    return dict(zip(typed, standard, strict=True))


def drop(code_points: Iterable[int]) -> Rules:
    return dict.fromkeys(map(chr, code_points), "")


def digits(zero: str) -> Rules:
    """Keyboards offer both a script's own digits and 0 to 9."""
    return {chr(ord(zero) + n): str(n) for n in range(10)}


def plain_conjuncts(virama: str) -> Rules:
    """A joiner after the virama only chooses how two consonants are drawn."""
    return {virama + "\u200c": virama, virama + "\u200d": virama}


# Letters that look alike are written as code points. Their names are in Unicode's Arabic chart.
ARABIC_DIGITS = digits("\u0660") | digits("\u06f0")
OPTIONAL_VOWELS = drop([*range(0x064B, 0x0653), 0x0670])
ARABIC_SCRIPT = OPTIONAL_VOWELS | ARABIC_DIGITS
PERSIAN_KAF, ARABIC_KAF = swap("\u0643", "\u06a9"), swap("\u06a9", "\u0643")
PERSIAN_YEH, ARABIC_YEH = swap("\u064a\u0649", "\u06cc\u06cc"), swap("\u06cc", "\u064a")
PERSIAN_HEH = swap("\u06c0\u0629", "\u0647\u0647") | drop([0x0654])
URDU_HEH = swap("\u0647\u0629\u06c0", "\u06c1\u06c3\u06c2")
KURDISH_HEH = {"\u0647\u200c": "\u06d5", "\u06be": "\u0647"}  # the first is an old way to type ae
PASHTO_LETTERS = swap("\u0649\u06af", "\u06cc\u06ab")
BARE_ALEF = swap("\u0622\u0623\u0625\u0671", "\u0627" * 4)
HEBREW_POINTS = drop([*range(0x0591, 0x05BE), 0x05BF, 0x05C1, 0x05C2, 0x05C4, 0x05C5, 0x05C7])
STRESS_MARK = drop([0x0301])
# Vietnamese puts the tone mark of oa, oe and uy on either vowel.
TONE_ON_SECOND_VOWEL = {
    case(first + vowel): case(plain + second)
    for plain, firsts, vowel, seconds in [
        ("o", "òóỏõọ", "a", "àáảãạ"),
        ("o", "òóỏõọ", "e", "èéẻẽẹ"),
        ("u", "ùúủũụ", "y", "ỳýỷỹỵ"),
    ]
    for first, second in zip(firsts, seconds, strict=True)
    for case in (str.lower, str.upper, str.capitalize)
}

# Keys are ISO 639 codes. The rules see the text before it is lowered. They may drop a mark that
# writers often leave out, but must keep apart any two letters that the language needs.
RULES: dict[str, Rules] = {
    "ar ara arb acm acq aeb ajp apc ars ary arz": ARABIC_SCRIPT
    | ARABIC_KAF
    | ARABIC_YEH
    | BARE_ALEF,
    "fa fas per pes prs": ARABIC_SCRIPT | PERSIAN_KAF | PERSIAN_YEH | PERSIAN_HEH,
    "ur urd pnb": ARABIC_SCRIPT | PERSIAN_KAF | PERSIAN_YEH | URDU_HEH,
    "ckb": ARABIC_SCRIPT | PERSIAN_KAF | PERSIAN_YEH | KURDISH_HEH,
    "azb ks kas": ARABIC_DIGITS | PERSIAN_KAF | PERSIAN_YEH,  # here, marks make different vowels
    "ps pus pbt pbu": ARABIC_SCRIPT | PERSIAN_KAF | PASHTO_LETTERS,  # five yehs, all different
    "sd snd": ARABIC_SCRIPT | ARABIC_YEH,  # two kafs, for k and kh
    "ug uig": ARABIC_DIGITS | ARABIC_KAF,  # two yehs, for i and y
    "he heb": HEBREW_POINTS,  # not Yiddish, whose points make different letters
    "hi hin mr mar ne nep npi sa san awa bho hne mag mai": digits("०") | plain_conjuncts("\u094d"),
    "bn ben as asm mni": digits("০") | plain_conjuncts("\u09cd"),
    "pa pan": digits("੦") | plain_conjuncts("\u0a4d"),
    "gu guj": digits("૦") | plain_conjuncts("\u0acd"),
    "or ori ory": digits("୦") | plain_conjuncts("\u0b4d"),
    "ta tam": digits("௦") | plain_conjuncts("\u0bcd"),
    "te tel": digits("౦") | plain_conjuncts("\u0c4d"),
    "kn kan": digits("೦") | plain_conjuncts("\u0ccd"),
    "ml mal": digits("൦") | plain_conjuncts("\u0d4d") | swap("\u0d4c", "\u0d57"),  # old and new au
    "si sin": plain_conjuncts("\u0dca"),
    "sat": digits("᱐"),
    "th tha": digits("๐"),
    "lo lao": digits("໐"),
    "km khm": digits("០"),
    "my mya bur shn": digits("၀") | digits("႐"),
    "bo bod tib dz dzo": digits("༠"),
    "mn mon khk mvf": digits("᠐"),
    "nqo": digits("\u07c0"),
    "hy hye arm": {"եւ": "եվ", "Եւ": "եվ", "ԵՒ": "եվ"},  # the capital of և is ԵՎ
    "ru rus": swap("ёЁ", "еЕ") | STRESS_MARK,
    "uk ukr be bel bg bul": STRESS_MARK,  # Belarusian never leaves the dots off ё
    "el ell gre": swap("άέήίόύώΆΈΉΊΌΎΏΐΰ", "αεηιουωΑΕΗΙΟΥΩϊϋ"),  # capitals drop their accents
    "de deu ger": {"ß": "ss", "ẞ": "ss"},  # STRASSE is Straße
    "tr tur crh gag": swap("Iİ", "ıi"),
    "az aze azj": swap("Iİ", "ıi") | swap("\u01dd\u018e", "\u0259\u0259"),  # two schwas
    "ro ron rum": swap("şţŞŢ", "șțȘȚ"),
    "vi vie": TONE_ON_SECOND_VOWEL,
    "yo yor": swap("\u0329", "\u0323"),  # a line or a dot under the letter
    "ee ewe fon kbp": swap("\u00d0\u0110\u03b5", "\u0189\u0189\u025b"),  # stand-ins for Ɖ and ɛ
    "ak aka twi bm bam dyu kab ln lin": swap("\u03b5", "\u025b"),
}


# The short words that lose a vowel and lean on the next one, as in "l'orange". In Italian and its
# neighbours nearly any word can; French "aujourd'hui" and Irish "O'Brien" are single words.
ELIDED = {
    "fr fra fre wa wln": "[cdjlmnst]|(?:jus|lors|puis|quoi)?qu",
    "it ita co cos fur lij lld lmo nap pms rm roh sc srd scn vec": r"\w+",
    "ca cat oc oci ast an arg": r"\w+",
    "el ell gre": r"\w+",
    "ga gle": "[bdm]",
    "lb ltz": "d",
    "mt mlt": "[bdfmstx]",
    "ht hat": "[klmnptwy]",
}


def entry_for(language: str | None, table: dict[str, Entry]) -> Entry | None:
    """Look up a code such as "fa", "tr-TR" or "pes_Arab"."""
    if language is None:
        return None
    code = regex.fullmatch(r"([a-z]{2,3})(?:[-_]\w+)*", str(language).lower())
    if code is None or not langcodes.tag_is_valid(code[1]):
        raise ValueError(
            f"language={language!r} is not a language code. Use a two- or three-letter ISO 639 "
            'code, such as "fa" for Persian or "tr" for Turkish, or leave it out.'
        )
    return next((entry for codes, entry in table.items() if code[1] in codes.split()), None)


@cache
def spelling_rules(language: str | None) -> tuple[tuple[str, str], ...]:
    """Pairs of (as typed, standard)."""
    return tuple((entry_for(language, RULES) or {}).items())


@cache
def elision(language: str | None) -> regex.Pattern[str] | None:
    """Finds the apostrophes that stand between two words, if the language has any."""
    words = entry_for(language, ELIDED)
    return regex.compile(rf"'(?<=\b(?:{words})')") if words else None
