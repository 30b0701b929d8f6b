import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordbits import WordCounter, tokenize
from wordbits.datasets import table
from wordbits.text.spelling import ELIDED, RULES

WALES = "🏴" + "".join(chr(0xE0000 + ord(letter)) for letter in "gbwls\x7f")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Full-bodied, OAKY (2015).", ["full", "bodied", "oaky", "2015"]),
        ("किताब पानी", ["किताब", "पानी"]),
        ("புத்தகம் বাংলা", ["புத்தகம்", "বাংলা"]),
        ("نمی\u200cخرم", ["نمی\u200cخرم"]),
        ("ශ්\u200dරී", ["ශ්\u200dරී"]),
        ("\u200cخرم\u200c", ["خرم"]),
        ("İzmir izmir", ["izmir", "izmir"]),
        ("ros\u00e9 rose\u0301", ["rosé", "rosé"]),
        ("don't don’t donʼt don´t", ["don't"] * 4),
        ("'quoted' ‘too’", ["quoted", "too"]),
        ("ﬁne ＷＩＮＥ™", ["fine", "wine"]),
        ("\ufefftan\u00adnins\u200f", ["tannins"]),
        ("a\u00a0b\u200bc\nd\te", ["a", "b", "c", "d", "e"]),
        ("col·lecció", ["col·lecció"]),
        ("ΛΟΓΟΣ", ["λογος"]),
        ("한국 와인", ["한국", "와인"]),
        ("red红酒2", ["red", "红", "酒", "红酒", "2"]),
        ("ワイン", ["ワ", "イ", "ン", "ワイ", "イン"]),
        ("ที่ดี", ["ที่", "ดี", "ที่ดี"]),
        ("ﾜｲﾝ", ["ワ", "イ", "ン", "ワイ", "イン"]),
        ("ລາວ", ["ລ", "າ", "ວ", "ລາ", "າວ"]),
        ("น้ำ", ["น้", "ำ", "น้ำ"]),
        ("ខ្មែរ", ["ខ្មែ", "រ", "ខ្មែរ"]),  # the m is stacked under the kh
        ("ဗုဒ္ဓ၏", ["ဗု", "ဒ္ဓ", "ဗုဒ္ဓ", "၏"]),
        ("བོད་སྐད་ཡིག། ང་", ["བོད", "སྐད", "ཡིག", "བོད་སྐད", "སྐད་ཡིག", "ང"]),
        ("ሰላም፡ዓለም። ፲፱", ["ሰላም", "ዓለም", "፲፱"]),
        ("ڪتاب ۽ قلم", ["ڪتاب", "۽", "قلم"]),
        ("ᠮᠣᠩᠭᠣᠯ\u202fᠤᠨ", ["ᠮᠣᠩᠭᠣᠯᠤᠨ"]),
        ("bon\u202fvin", ["bon", "vin"]),
        ("Ինչո՞ւ։", ["ինչու"]),
        ("ᲦᲕᲘᲜᲝ ღვინო", ["ღვინო", "ღვინო"]),
        ('צה"ל ה"מלחמה"', ["צה\u05f4ל", "ה", "מלחמה"]),
        ("м'ясо мʼясо", ["м'ясо", "м'ясо"]),
        ("ދިވެހި", ["ދިވެހި"]),
        ("— ! © ™", []),
        ("good🍷🍷wine", ["good", "🍷", "🍷", "wine"]),
        ("❤\ufe0f ❤ 👍🏽👍", ["❤", "❤", "👍🏽", "👍"]),
        ("👩\u200d🍳🇵🇹🇪🇸", ["👩\u200d🍳", "🇵🇹", "🇪🇸"]),
        (f"{WALES}🏴", [WALES, "🏴"]),
        ("#1 2\ufe0f\u20e3 #\ufe0f\u20e3", ["1", "2\u20e3", "#\u20e3"]),
        ("it&#39;s caf&eacute; &amp;#x1F377;", ["it's", "café", "🍷"]),
        ('a<BR>b<br />c<p class="x y">d</p>&lt;br&gt;', ["a", "b", "c", "d"]),
        ("x <p and q> <b> R&D; a&copy=1", ["x", "p", "and", "q", "b", "r", "d", "a", "copy", "1"]),
        ("", []),
    ],
)
def test_words(text, words):
    assert tokenize(text) == words
    assert set(WordCounter().fit([text, "0"]).words_) == {"0", *words}


@pytest.mark.parametrize(
    ("language", "text", "words"),
    [
        ("fr", "L’huile qu'il a jusqu'ici", "l huile qu il a jusqu ici"),
        ("fra_Latn", "aujourd'hui quelqu'un", "aujourd'hui quelqu'un"),
        ("it", "dell'acqua un'ora", "dell acqua un ora"),
        ("ca", "d'aigua dona'm", "d aigua dona m"),
        ("ga", "d'ól O'Brien", "d ól o'brien"),
        ("en", "don't o'clock", "don't o'clock"),
    ],
)
def test_a_language_that_elides_has_its_words_apart(language, text, words):
    assert tokenize(text, language) == words.split()
    assert set(WordCounter(language=language).fit([text]).words_) == set(words.split())


@pytest.mark.parametrize("text", ["我喜欢红酒", "我 爱 红酒"])
def test_chinese_with_or_without_spaces(text):
    assert {"红酒", "我"} <= set(tokenize(text))


TYPED_TWO_WAYS = {
    "Armenian apostrophe": ("կ\u055aըսէ", "կ'ըսէ"),
    "Bengali khanda ta": ("হঠা\u09a4\u09cd\u200d", "হঠা\u09ce"),
    "Bengali aa": ("\u0985\u09beম", "\u0986ম"),
    "Burmese joiner": ("မြန်\u200cမာ", "မြန်မာ"),
    "Burmese vowel order": ("က\u102f\u102d", "က\u102d\u102f"),
    "Burmese zero for wa": ("\u1040င်", "\u101dင်"),
    "Chinese radical": ("\u2f08口", "\u4eba口"),
    "Devanagari au in three parts": ("\u0905\u093e\u0948र", "\u0914र"),
    "Gujarati aa": ("\u0a85\u0abeજ", "\u0a86જ"),
    "Gurmukhi i": ("\u0a72\u0a3fਹ", "\u0a07ਹ"),
    "Hebrew geresh": ("ג\u05f3ירפה", "ג'ירפה"),
    "Japanese variation selector": ("葛\U000e0100飾", "葛飾"),
    "Kannada au": ("\u0c92\u0cccಷಧ", "\u0c94ಷಧ"),
    "Khmer r before t": ("ស\u17d2\u179a\u17d2\u178fី", "ស\u17d2\u178f\u17d2\u179aី"),
    "Khmer vowel before subscript": ("ខ\u17c2\u17d2\u1798រ", "ខ\u17d2\u1798\u17c2រ"),
    "Khmer da and ta": ("ស\u17d2\u178aី", "ស\u17d2\u178fី"),
    "Khmer vowel in two parts": ("ដ\u17c1\u17b8ម", "ដ\u17beម"),
    "Korean jamo": ("\u1112\u1161\u11ab", "한"),
    "Lao am": ("ນ\u0ecd\u0ec9\u0eb2", "ນ\u0ec9\u0eb3"),
    "Malayalam chillu": ("അവ\u0d28\u0d4d\u200d", "അവ\u0d7b"),
    "Malayalam nta": ("എ\u0d7b\u0d4d\u0d31െ", "എ\u0d28\u0d4d\u0d31െ"),
    "Marathi eyelash r": ("द\u0930\u094d\u200dया", "द\u0931\u094dया"),
    "Mongolian suffix": ("ᠭᠡᠷ\u202fᠦᠨ", "ᠭᠡᠷ\u180eᠦᠨ"),
    "Mongolian variant": ("ᠭ\u180bᠡᠷ", "ᠭᠡᠷ"),
    "N'Ko stretching": ("ߒߞ\u07faߏ", "ߒߞߏ"),
    "Odia aa": ("\u0b05\u0b3eମ", "\u0b06ମ"),
    "Sinhala aa": ("\u0d85\u0dcfදර", "\u0d86දර"),
    "Tamil shri": ("\u0bb6்ரீ", "\u0bb8்ரீ"),
    "Telugu au": ("\u0c12\u0c4cను", "\u0c14ను"),
    "Thai ae": ("\u0e40\u0e40มว", "\u0e41มว"),
    "Thai am": ("น\u0e4d\u0e49\u0e32", "น\u0e49\u0e33"),
    "Thai tone first": ("ท\u0e48\u0e35", "ท\u0e35\u0e48"),
    "Tibetan unbreakable dot": ("ཆང\u0f0cམ", "ཆང\u0f0bམ"),
    "Yiddish pairs": ("\u05f0\ufb1fן", "\u05d5\u05d5\u05d9\u05d9\u05b7ן"),
}


@pytest.mark.parametrize(("one", "other"), TYPED_TWO_WAYS.values(), ids=TYPED_TWO_WAYS)
def test_a_script_has_one_spelling_without_being_told_the_language(one, other):
    assert one != other
    assert tokenize(one) == tokenize(other) != []


@pytest.mark.parametrize(
    ("language", "one", "other"),
    [
        ("fa", "\u06a9تاب", "\u0643تاب"),
        ("fa-IR", "عل\u06cc", "عل\u064a"),
        ("pes_Arab", "۱۳۷۹", "1379"),
        ("ar", "كِتَاب", "كتاب"),
        ("he", "יַיִן", "יין"),
        ("tr", "ILIK", "ılık"),
        ("ro", "\u015fi", "\u0219i"),
        ("ru", "ещё", "еще"),
        ("el", "ΛΟΓΟΣ", "λόγος"),
        ("de", "STRASSE", "Straße"),
        ("ur", "\u0643\u0647ا", "\u06a9\u06c1ا"),
        ("ckb", "ئ\u0647\u200cو", "ئ\u06d5و"),
        ("ps", "\u06afل", "\u06abل"),
        ("sd", "سنڌ\u06cc", "سنڌ\u064a"),
        ("ug", "\u06a9ۆز", "\u0643ۆز"),
        ("hi", "क्\u200dषमा २०", "क्षमा 20"),
        ("te", "ఆన్\u200cలైన్", "ఆన్లైన్"),
        ("si", "ශ්\u200dරී", "ශ්රී"),
        ("ml", "പ\u0d4cരൻ", "പ\u0d57രൻ"),
        ("th", "๒๕๖๐", "2560"),
        ("my", "၂၀၁၀", "2010"),
        ("hy", "ԵՐԵՎԱՆ", "Երևան"),
        ("uk", "вино\u0301", "вино"),
        ("az", "v\u01dd", "v\u0259"),
        ("vi", "Hòa THỦY", "hoà thuỷ"),
        ("yo", "e\u0329ja", "\u1eb9ja"),
        ("ee", "\u00d0e", "\u0256e"),
    ],
)
def test_a_language_merges_its_own_variants(language, one, other):
    assert tokenize(one) != tokenize(other)
    assert tokenize(one, language) == tokenize(other, language)


@pytest.mark.parametrize(
    ("language", "letters"),
    [
        ("ps", "\u064a \u06cc \u06d0 \u06cd \u0626"),
        ("sd", "\u06aa \u06a9"),
        ("ug", "\u0649 \u064a \u06d0 \u06d5 \u06be"),
        ("ur", "\u06c1 \u06be \u06cc \u06d2 \u0627 \u0622"),
        ("ckb", "\u0647 \u06d5 \u06cc \u06ce"),
        ("azb", "و و\u0652"),
        ("ks", "ک\u064e ک\u0650 ک\u064f"),
        ("ar", "\u0649 \u064a \u0629 \u0647"),
        ("fa", "\u0627 \u0622"),
        ("yi", "א א\u05b7 א\u05b8 פ\u05bc פ\u05bf"),
        ("ml", "അവ\u0d28\u0d4d\u200d അവ\u0d28\u0d4d"),  # "he" and "to him"
        ("mr", "दर्\u200dया दर्या"),  # "valleys" and "sea"
        ("bn", "র\u200d্যা র্যা"),
        ("ti", "ሀ ሐ አ ዐ"),
        ("ru", "и й"),
        ("be", "е ё у ў"),
        ("uk", "і ї г ґ"),
        ("mk", "г ѓ к ќ"),
        ("kmr", "I ı"),
        ("is", "\u00d0 \u0189"),
        ("vi", "hoa hoà hoá hoả hoã hoạ"),
    ],
)
def test_a_language_keeps_its_different_letters_apart(language, letters):
    assert len(set(tokenize(letters, language))) == len(letters.split())


@pytest.mark.parametrize("table", [RULES, ELIDED])
def test_each_code_is_a_language_with_one_set_of_rules(table):
    codes = " ".join(table).split()
    assert len(codes) == len(set(codes))
    assert all(tokenize("x", code) == ["x"] for code in codes)


def test_every_language_of_sib200_is_accepted():
    assert all(tokenize("x", code) == ["x"] for code in table("sib200")["language"])


def test_turkish_keeps_its_two_letters_apart():
    assert tokenize("ILIK İzmir", language="tr") == ["ılık", "izmir"]


def test_a_language_with_no_rules_is_accepted():
    assert tokenize("Żółć", language="pl") == ["żółć"]


def test_bad_input_is_named():
    for wrong in ["Persian", "tu", "jp", "zzz_Latn"]:
        with pytest.raises(ValueError, match="not a language code"):
            tokenize("wine", language=wrong)
    with pytest.raises(TypeError, match="one text"):
        tokenize(["wine"])


@given(st.text(st.characters(categories=["L", "Zs"])))
def test_composed_and_decomposed_text_agree(text):
    assert tokenize(unicodedata.normalize("NFD", text)) == tokenize(text)


@given(st.lists(st.sampled_from([*"".join(map("".join, TYPED_TWO_WAYS.values())), *' "' * 20])))
def test_repairs_never_look_across_a_space(characters):
    # WordCounter relies on this: it cuts each piece between spaces by itself.
    text = "wine " + "".join(characters)
    assert set(WordCounter().fit([text]).get_feature_names_out()) == set(tokenize(text))
