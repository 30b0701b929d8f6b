from functools import partial

import numpy as np
import pandas as pd
import pytest
from sklearn.dummy import DummyClassifier
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer, TfidfVectorizer
from sklearn.feature_selection import SelectKBest, chi2
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import (
    ShuffleSplit,
    StratifiedKFold,
    cross_val_predict,
    cross_val_score,
)
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

import wordbits as wb
from wordbits.evaluation import Curve

RANDOM = np.random.default_rng(0)
CLASSES = RANDOM.choice(3, 120, p=[0.5, 0.3, 0.2])
SHARES = RANDOM.dirichlet([0.6] * 150, 3)
TEXTS = [" ".join(f"w{n}" for n in RANDOM.choice(150, 8, p=SHARES[c])) for c in CLASSES]
LABELS = np.array(["red", "white", "rosé"])[CLASSES]
WEIGHTED = partial(wb.chi_squared, against_rest="weighted")


@pytest.mark.parametrize("method", ["mi", "frequency", "conditional", WEIGHTED])
@pytest.mark.parametrize("options", [{}, {"binary": True, "min_df": 3, "max_features": 60}])
def test_it_equals_a_plain_pipeline(method, options):
    cv = wb.folds(LABELS, repeats=2)
    counter = wb.WordCounter(**options)
    curve = wb.accuracy_curve(TEXTS, LABELS, [5, 999], {"it": method}, counter=counter, cv=cv)
    for k in [5, 999]:
        model = [TfidfTransformer(sublinear_tf=True), LinearSVC(random_state=0)]
        plain = make_pipeline(counter, wb.SelectWords(k, method), *model)
        assert (
            curve.scores["it", k].tolist() == cross_val_score(plain, TEXTS, LABELS, cv=cv).tolist()
        )
    assert curve.n_folds == 5
    assert (
        curve.baseline.tolist() == cross_val_score(DummyClassifier(), TEXTS, LABELS, cv=cv).tolist()
    )


def test_confusions_are_those_of_the_pipeline():
    curve = wb.accuracy_curve(TEXTS, LABELS, [10], model=MultinomialNB())
    plain = make_pipeline(wb.WordCounter(), wb.SelectWords(10), MultinomialNB())
    guesses = cross_val_predict(plain, TEXTS, LABELS, cv=wb.folds(LABELS))
    expected = confusion_matrix(LABELS, guesses, normalize="true")
    assert curve.confusion("mi", 10).to_numpy() == pytest.approx(expected)


@pytest.mark.parametrize("names", [[0.5, 1.5, 2.5], [1, "two", (2, 3)], [7, 8, 9]])
def test_any_labels(names):
    labels = pd.Series([names[c] for c in CLASSES], index=range(500, 620))
    curve = wb.accuracy_curve(TEXTS, labels, [50], model=MultinomialNB())
    assert curve.means().loc[50, "mi"] > curve.baseline.mean()
    assert set(curve.confusion("mi", 50).index) == set(names)


def test_a_class_smaller_than_the_folds_is_named():
    with pytest.raises(ValueError, match="at least 5 documents.*'rare': 2"):
        wb.accuracy_curve(TEXTS[:12], ["common"] * 10 + ["rare"] * 2)


@pytest.mark.parametrize("cv", [5, np.int64(4), StratifiedKFold(4, shuffle=True, random_state=0)])
def test_copies_do_not_lift_noise_above_chance(cv):
    random = np.random.default_rng(1)
    noise = [" ".join(f"w{n}" for n in row) for row in random.integers(3000, size=(300, 12))]
    texts = [*noise, *map(str.upper, noise), *(f"{text}!" for text in noise)]
    curve = wb.accuracy_curve(texts, ["a", "b"] * 450, [2000], cv=cv)
    assert curve.means().loc[2000, "mi"] == pytest.approx(0.5, abs=0.09)  # three standard errors
    assert sum(map(len, curve.truth)) == 900


def test_without_copies_a_number_of_folds_gives_those_of_folds():
    by_number, given = (
        wb.accuracy_curve(TEXTS, LABELS, [9], cv=cv) for cv in (5, wb.folds(LABELS))
    )
    assert by_number.scores.equals(given.scores)


@pytest.mark.parametrize(
    "cv", [StratifiedKFold(4), ShuffleSplit(3, random_state=0), ShuffleSplit(1, random_state=0)]
)
def test_parts_from_scikit_learn(cv):
    counter = CountVectorizer(ngram_range=(1, 2))
    curve = wb.accuracy_curve(TEXTS, LABELS, [9999], chi2, MultinomialNB(), counter, cv)
    plain = make_pipeline(counter, SelectKBest(chi2, k="all"), MultinomialNB())
    expected = cross_val_score(plain, TEXTS, LABELS, cv=cv)
    assert curve.scores["chi2", 9999].tolist() == expected.tolist()
    result = curve.interval("chi2", 9999)
    assert result.low <= result.value == pytest.approx(expected.mean())


def test_two_methods_with_one_name_are_refused():
    with pytest.raises(ValueError, match="same name"):
        wb.accuracy_curve(TEXTS, LABELS, [5], ["chi2", chi2])


def test_weights_are_not_weighted_again():
    texts = [f"{word} number{n}" for n in range(15) for word in ["oak", "lime"]]
    curve = wb.accuracy_curve(texts, ["red", "white"] * 15, [5], counter=TfidfVectorizer())
    assert curve.means().loc[5, "mi"] == 1


def test_plots_show_the_results():
    curve = wb.accuracy_curve(TEXTS, LABELS, [20, 5], ["mi", "frequency"])
    assert list(wb.plot_curve(curve).lines[0].get_ydata()) == list(curve.means()["mi"][[5, 20]])
    shares = curve.confusion("mi", 5)
    assert wb.plot_confusion(shares).texts[1].get_text() == f"{shares.iloc[0, 1]:.0%}"


def test_means_keep_their_labels_and_the_order_given():
    columns = pd.MultiIndex.from_product([["mi", "chi2"], [50, 5]], names=["method", "words"])
    curve = Curve(pd.DataFrame([[1, 2, 3, 4]], columns=columns), None, None, 2, [], {})
    expected = {"index": [50, 5], "columns": ["mi", "chi2"], "data": [[1, 3], [2, 4]]}
    assert curve.means().to_dict("split") == expected
