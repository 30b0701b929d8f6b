import numpy as np
import pandas as pd
import polars as pl
import pytest
import scipy.stats
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.feature_selection import SelectKBest
from sklearn.metrics import mutual_info_score

import wordbits as wb

SCORES = [wb.mutual_information, wb.chi_squared, wb.pointwise_mutual_information]


@st.composite
def corpora(draw):
    random = np.random.default_rng(draw(st.integers(0, 10**6)))
    y = np.append([0, 1], random.integers(0, draw(st.integers(2, 5)), draw(st.integers(0, 40))))
    return random.poisson([0, 0.1, 0.5, 1, 3, 50], (len(y), 6)), y


def documents(*words, sizes):
    """A matrix in which each word is in the given number of documents of each class."""
    columns = [
        np.concatenate([np.arange(n) < k for k, n in zip(w, sizes, strict=True)]) for w in words
    ]
    return np.transpose(columns), np.repeat(range(len(sizes)), sizes)


def scipy_chi_squared(column, y):
    table = scipy.stats.contingency.crosstab(column, y).count
    return scipy.stats.chi2_contingency(table, correction=False).statistic


@given(corpora())
def test_agreement_with_scikit_learn_and_scipy(corpus):
    X, y = corpus
    nats = [mutual_info_score(column > 0, y) for column in X.T]
    assert wb.mutual_information(X, y) == pytest.approx(nats / np.log(2), abs=1e-10)
    expected = [scipy_chi_squared(column > 0, y) for column in X.T]
    assert wb.chi_squared(X, y) == pytest.approx(expected, abs=1e-10)


@given(corpora())
def test_one_against_the_rest(corpus):
    X, y = corpus
    classes, sizes = np.unique(y, return_counts=True)
    each = np.array([[mutual_info_score(x > 0, y == c) for x in X.T] for c in classes]) / np.log(2)
    for how, expected in [
        ("each", each),
        ("max", each.max(0)),
        ("weighted", sizes @ each / len(y)),
    ]:
        assert wb.mutual_information(X, y, against_rest=how) == pytest.approx(expected, abs=1e-10)


@given(corpora(), st.randoms())
def test_mi_is_bounded_and_ignores_order_and_names(corpus, random):
    X, y = corpus
    bits = wb.mutual_information(X, y)
    assert (bits >= 0).all()
    assert (bits <= scipy.stats.entropy(np.bincount(y), base=2) + 1e-12).all()
    order = random.sample(range(len(y)), len(y))
    renamed = np.array(random.sample("abcde", 5))[y]
    assert wb.mutual_information(X[order], renamed[order]) == pytest.approx(bits, abs=1e-12)


@pytest.mark.parametrize(
    ("present", "exact", "add_one"),
    [
        ((0, 800), 0.226258, 0.225007),
        ((6000, 2000), 0, 0.000052),
        ((5000, 1600), 0.001017, 0.001028),
    ],
)
def test_hate_and_course(present, exact, add_one):
    X, y = documents(present, sizes=(6000, 2000))
    assert wb.mutual_information(X, y) == pytest.approx([exact], abs=5e-7)
    assert wb.mutual_information(X, y, smoothing=1) == pytest.approx([add_one], abs=5e-7)


def test_export_and_poultry_from_manning_raghavan_and_schutze():
    table = [[49, 27_652], [141, 774_106]]
    assert wb.mi_of_table(table) == pytest.approx(0.0001105, abs=5e-8)
    assert wb.chi_squared_of_table(table) == pytest.approx(284.29, abs=5e-3)


def test_a_word_that_is_everywhere_scores_zero_whatever_its_weights():
    texts = ["wine oak", "wine oak oak plum", "wine lime pear", "wine lime lime lime"]
    vectorizer = TfidfVectorizer()
    bits = wb.mutual_information(vectorizer.fit_transform(texts), [0, 0, 1, 1])
    assert bits[vectorizer.vocabulary_["wine"]] == 0
    assert bits[vectorizer.vocabulary_["oak"]] == 1


@pytest.mark.parametrize("score", SCORES)
def test_columns_of_all_ones_or_all_zeros_score_zero(score):
    assert score(np.tile([1.0, 0.0], (12, 1)), [0, 1] * 6).tolist() == [0, 0]


def test_chi_squared_counts_the_documents_without_the_word():
    X, y = documents((10, 5), (3, 0), sizes=(10, 10))
    assert wb.chi_squared(X, y).round(2).tolist() == [6.67, 3.53]


def test_pmi_prefers_the_rare_word_and_mi_does_not():
    X, y = documents((1, 0), (45, 5), sizes=(50, 50))
    assert wb.mutual_information(X, y).round(3).tolist() == [0.010, 0.531]
    assert wb.pointwise_mutual_information(X, y) == pytest.approx([1, np.log2(0.9 / 0.5)])
    assert wb.pointwise_mutual_information(X, y, against_rest="each")[1, 0] == -np.inf


@pytest.mark.parametrize(
    "form",
    [
        sparse.csr_matrix,
        sparse.csc_array,
        sparse.coo_matrix,
        pd.DataFrame,
        pl.DataFrame,
        lambda X: sparse.csr_matrix(X).todense(),
        np.ndarray.tolist,
    ],
)
@pytest.mark.parametrize(
    "labels",
    [
        ["b", "b", "a", "a"],
        [True, True, False, False],
        [1, 1, "two", "two"],
        pl.Series(["b", "b", "a", "a"], dtype=pl.Categorical),
        [(1, 2), (1, 2), (3, 4), (3, 4)],
        pd.Series(pd.Categorical(["x", "x", "y", "y"], ["unused", "y", "x"]), index=[9, 3, 1, 0]),
        np.array([[0.5], [0.5], [-2], [-2]]),
    ],
)
def test_any_matrix_and_any_labels(form, labels):
    X = form(np.array([[3, 1], [1, 0], [0, 1], [0, 0]]))
    assert wb.mutual_information(X, labels).tolist() == [1, 0]


def test_unsorted_rows_are_scored_and_left_unsorted():
    X = CountVectorizer().fit_transform(["wine oak", "wine plum oak", "wine lime", "pear wine"])
    before = X.indices.tolist()
    assert not X.has_canonical_format
    bits = wb.mutual_information(X, [0, 0, 1, 1])
    assert bits == pytest.approx([0.311278, 1, 0.311278, 0.311278, 0], abs=1e-6)
    assert X.indices.tolist() == before


def test_many_classes_and_words_are_scored_in_batches():
    random = np.random.default_rng(0)
    X, y = random.random((900, 200)) < 0.2, random.integers(300, size=900)
    nats = [mutual_info_score(column, y) for column in X.T]
    assert wb.mutual_information(X, y) == pytest.approx(nats / np.log(2), abs=1e-10)
    assert wb.chi_squared(X, y, against_rest="each").shape == (len(set(y)), 200)


def test_stored_zeros_and_repeated_entries_are_read_but_not_changed():
    X = sparse.csr_matrix(([1, 1, 0], [0, 0, 0], [0, 2, 3]), shape=(2, 1))
    assert wb.mutual_information(X, ["a", "b"]).tolist() == [1]
    assert X.data.tolist() == [1, 1, 0]


@pytest.mark.parametrize("score", SCORES)
def test_a_matrix_too_large_to_be_dense_works_in_select_k_best(score):
    X = sparse.eye(200_000, format="csr")
    assert SelectKBest(score, k=1).fit(X, np.arange(200_000) == 7).get_support()[7]


@pytest.mark.parametrize(
    ("X", "y", "options", "message"),
    [
        ([[1], [0]], [0, 1, 1], {}, "2 documents but 3 labels"),
        ([[1], [0]], ["red", "red"], {}, "two or more classes"),
        ([[1], [0], [1]], ["red", None, "white"], {}, "missing, the first at position 1"),
        ([[1], [0]], "ab", {}, "list of labels"),
        ([[1], [0]], pd.DataFrame({"style": [0, 1]}).style, {}, r'table\["style"\]'),
        ([[np.nan], [0]], [0, 1], {}, "NaN"),
        ([[-1], [0]], [0, 1], {}, "negative"),
        ([1, 0], [0, 1], {}, "Expected 2D array"),
        (["oak", "lime"], [0, 1], {}, "WordCounter"),
        ([[1], [0]], [0, 1], {"smoothing": -1}, "smoothing"),
        ([[1], [0]], [0, 1], {"against_rest": "mean"}, "against_rest"),
    ],
)
@pytest.mark.parametrize("score", SCORES)
def test_bad_input_is_named(score, X, y, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        score(X, y, **options)
