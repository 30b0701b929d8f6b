import pickle
from collections import Counter
from unittest.mock import patch

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import CountVectorizer

from wordbits import WordCounter, tokenize

TEXTS = ["oak oak plum", "The plum, the lime", "", "it's lime and plum"]
AWKWARD = " \n\t\r\x1c\x85\u00a0\u200c\u200d\u0301\u00ad'’-.«aΣςİIıéß我酒ที่كکी।۽·™½\0l#👍🏽🇫\u20e3\U000e0067"
MARKUP = st.lists(st.sampled_from(["<br", " ", "/>", "&", "amp;", "#32;", "a"])).map("".join)
texts = st.lists(st.text() | st.text(AWKWARD) | MARKUP, max_size=6)


def bags(counter, X):
    words = counter.get_feature_names_out()
    return [dict(zip(words[row.indices], row.data, strict=True)) for row in X]


@given(texts, texts, st.sampled_from([None, "fa", "tr", "fr"]))
def test_counts_equal_tokenize_on_any_text(known, new, language):
    known = ["wine", *known]
    counter = WordCounter(language=language)
    X = counter.fit_transform(known)
    assert bags(counter, X) == [Counter(tokenize(text, language)) for text in known]
    words = set(counter.get_feature_names_out())
    expected = [Counter(w for w in tokenize(text, language) if w in words) for text in new]
    assert bags(counter, counter.transform(new)) == expected


@given(texts, st.integers(1, 40))
def test_batches_make_no_difference(known, batch_bytes):
    known = ["wine", *known, *TEXTS * 150]
    whole = WordCounter().fit_transform(known)
    sizes = {"BYTES_PER_BATCH": 100 * batch_bytes, "PIECE_BYTES_PER_BATCH": batch_bytes}
    with (
        patch.multiple("wordbits.text._arrow", **sizes),
        patch("wordbits.support.matrices.ENTRIES_PER_BATCH", 10 * batch_bytes),
    ):
        batched = WordCounter().fit_transform(known)
    assert (batched != whole).nnz == 0
    in_order = sparse.csr_matrix(whole.toarray())
    assert batched.indices.tolist() == whole.indices.tolist() == in_order.indices.tolist()


def test_long_texts_follow_the_same_rules():
    text = "Don’t ＷＩＮＥ™ 红酒 " + " ".join(f"w{number}" for number in range(1000))
    assert tokenize(text)[:5] == ["don't", "wine", "红", "酒", "红酒"]
    assert list(WordCounter().fit([text]).get_feature_names_out()) == sorted(tokenize(text))


@given(st.text(AWKWARD + "e\u1100\u1161ﬁ", min_size=1, max_size=90))
def test_a_long_text_has_the_words_of_its_parts(text):
    repeats = 1 + 2500 // len(text)
    assert tokenize(" ".join([text] * repeats)) == tokenize(text) * repeats


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"binary": True},
        {"min_df": 2},
        {"min_df": 0.4},
        {"max_df": 0.5},
        {"max_df": 1},
        {"stop_words": ["the"]},
    ],
)
def test_same_matrix_as_scikit_learn(options):
    ours = WordCounter(**options)
    theirs = CountVectorizer(tokenizer=tokenize, token_pattern=None, **options)
    X = ours.fit_transform(TEXTS)
    assert X.format == "csr" and X.has_canonical_format
    assert (theirs.fit_transform(TEXTS) != X).nnz == 0
    assert (ours.transform(TEXTS) != X).nnz == 0
    assert list(ours.get_feature_names_out()) == list(theirs.get_feature_names_out())
    assert ours.vocabulary_ == theirs.vocabulary_


def test_the_vocabulary_follows_the_latest_fit():
    counter = WordCounter()
    assert not hasattr(counter, "vocabulary_")
    assert counter.fit(["b a"]).vocabulary_ == {"a": 0, "b": 1}
    assert counter.fit(["c"]).vocabulary_ == {"c": 0}


@given(st.lists(st.text("aбé酒0", min_size=1, max_size=12), min_size=1))
def test_columns_are_in_code_point_order(words):
    found = list(WordCounter().fit(["abababab" + word for word in words] + words).words_)
    assert found == sorted(set(found))


def test_a_stop_word_is_cut_up_as_the_texts_are():
    counter = WordCounter(stop_words=["E-mail", "Los Angeles", "怎么样"])
    assert list(counter.fit(["an e-mail from Los Angeles: 怎么样"]).words_) == ["an", "from"]


@pytest.mark.parametrize("once", [iter, lambda words: (word for word in words)])
def test_stop_words_from_an_iterator_last_for_every_fit(once):
    for counter in [
        WordCounter(stop_words=once(["oak"])),
        WordCounter().set_params(stop_words=once(["oak"])),
    ]:
        for fitted in [counter.fit(TEXTS), counter.fit(TEXTS), clone(counter).fit(TEXTS)]:
            assert "oak" not in fitted.words_


@pytest.mark.parametrize(("unit", "words"), [("白酒", 4), ("a'", 1), ("👩\u200d", 1)])
def test_a_very_long_run_with_no_space(unit, words):
    assert len(WordCounter().fit([unit * 1_500_000]).words_) == words


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"max_features": 3}, ["and", "lime", "plum"]),  # by documents, then by the alphabet
        ({"stop_words": "english"}, ["lime", "oak", "plum"]),
        ({"stop_words": ["THE", "It’s", "and"]}, ["lime", "oak", "plum"]),
    ],
)
def test_vocabulary(options, words):
    assert list(WordCounter(**options).fit(TEXTS).get_feature_names_out()) == words


@pytest.mark.parametrize(
    "given_as",
    [
        tuple,
        iter,
        np.array,
        pl.Series,
        pa.array,
        lambda t: pa.chunked_array([t[:1], t[1:]]),
        lambda t: pd.Series(t, dtype=object),
        lambda t: pd.Series(t, dtype="category"),
        lambda t: pd.Series(["sliced off", *t])[1:],
        lambda t: pd.concat([pd.Series(t[:1]), pd.Series(t[1:])]),
    ],
)
def test_any_collection_of_texts(given_as):
    expected = WordCounter().fit_transform(TEXTS)
    assert (WordCounter().fit_transform(given_as(TEXTS)) != expected).nnz == 0


def test_half_an_emoji_is_no_word():
    assert list(WordCounter().fit(["good\ud83d wine"]).get_feature_names_out()) == ["good", "wine"]


@pytest.mark.parametrize(
    ("options", "given", "message"),
    [
        ({}, "one text", "Put it in a list"),
        ({}, pd.DataFrame({"text": TEXTS}), "Pick a column"),
        ({}, ["wine", None], "position 1 is missing"),
        ({}, pd.Series(["wine", np.nan]), "position 1 is missing"),
        ({}, ["wine", 3], "position 1 is of type int"),
        ({}, [b"wine"], "position 0 is of type bytes"),
        ({}, [["wine"]], "position 0 is of type list"),
        ({}, [], "No words"),
        ({}, ["", "!"], "No words"),
        ({"min_df": 9}, TEXTS, "min_df=9"),
        ({"min_df": 1.5}, TEXTS, "min_df, as a share"),
        ({}, {"oak", "lime"}, "no order"),
        ({}, pl.Series(["wine", None]), "position 1 is missing"),
        ({}, pl.DataFrame({"text": TEXTS}), "Pick a column"),
        ({"max_features": 0}, TEXTS, "whole number"),
        ({"stop_words": "french"}, TEXTS, "list of words"),
    ],
)
def test_bad_input_is_named(options, given, message):
    with pytest.raises((TypeError, ValueError), match=message):
        WordCounter(**options).fit(given)


def test_clones_and_pickles():
    counter = WordCounter(binary=True).fit(TEXTS)
    assert (
        pickle.loads(pickle.dumps(counter)).transform(TEXTS) != counter.transform(TEXTS)
    ).nnz == 0
    with pytest.raises(NotFittedError):
        clone(counter).transform(TEXTS)
