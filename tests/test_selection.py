import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.feature_selection import chi2
from sklearn.metrics import mutual_info_score
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.naive_bayes import BernoulliNB
from sklearn.pipeline import make_pipeline

import wordbits as wb
from wordbits.selection import best_first

DIARY = wb.datasets.table("animals")


def test_ranking_by_hand():
    ranking = wb.rank_words(["oak wine", "oak oak wine", "lime wine", "pear wine"], [7, 7, 2, 2])
    assert list(ranking.index) == ["oak", "lime", "pear", "wine"]
    assert ranking["score"].tolist() == pytest.approx([1, 0.311278, 0.311278, 0], abs=1e-6)
    assert ranking["favours"].dropna().tolist() == [7, 2, 2]
    assert ranking.loc["oak", ["documents", "in 2", "in 7"]].tolist() == [2, 0, 2]


def test_favours_goes_by_share_and_not_by_count():
    ranking = wb.rank_words(["apple", "apple", "pear", "apple"], ["big", "big", "big", "small"])
    assert ranking.loc["apple", "favours"] == "small"


def test_favours_goes_by_evidence_and_not_by_a_tiny_class():
    texts = ["oak"] * 16 + ["fig"] * 4 + ["lime"] * 20 + ["oak"]
    ranking = wb.rank_words(texts, ["red"] * 20 + ["white"] * 20 + ["orange"])
    assert ranking["favours"].to_dict() == {"oak": "red", "fig": "red", "lime": "white"}


@pytest.mark.parametrize("seed", range(5))
def test_favours_is_the_class_with_the_largest_g_statistic(seed):
    random = np.random.default_rng(seed)
    y = random.choice(4, 90, p=[0.6, 0.25, 0.1, 0.05])
    X = random.random((90, 8)) < random.random((4, 8))[y]
    ranking = wb.rank_words([" ".join(map(str, np.flatnonzero(row))) for row in X], y)
    for word, has in enumerate(X.T):
        above = [c for c in np.unique(y) if has[y == c].mean() > has.mean()]
        expected = max(above, key=lambda c: mutual_info_score(has, y == c))
        assert ranking.loc[str(word), "favours"] == expected


def test_all_the_words_by_a_score_from_scikit_learn():
    X = wb.WordCounter().fit_transform(DIARY.text)
    selector = wb.SelectWords("all", chi2).fit(X, DIARY.place)
    assert selector.get_support().all()
    assert selector.scores_ == pytest.approx(chi2(X, DIARY.place)[0])


def test_words_and_classes_may_share_the_names_of_columns():
    ranking = wb.rank_words(["score favours", "documents nan"], ["score", "favours"])
    assert ranking.loc["favours", ["score", "favours"]].tolist() == [1, "score"]
    assert "nan" in ranking.index


@pytest.mark.parametrize("method", ["mi", "chi2", "pmi", "frequency", "conditional", chi2])
def test_ranking_and_selector_agree_whatever_the_order_of_rows(method):
    ranking = wb.rank_words(DIARY.text, DIARY.place, method, stop_words="english")
    shuffled = DIARY.sample(frac=1, random_state=0)
    counter = wb.WordCounter(stop_words="english")
    renamed = shuffled.place.map({"farm": 3, "forest": 1, "zoo": 2})
    selector = wb.SelectWords(99, method).fit(counter.fit_transform(shuffled.text), renamed)
    assert list(counter.get_feature_names_out()[selector.chosen_]) == list(ranking.index)


def test_ties_that_differ_by_rounding_go_to_the_earlier_column():
    assert best_first(np.array([0.3, 0.1 + 0.2, 0.5, 0.3, 0])).tolist() == [2, 0, 1, 3, 4]


@pytest.mark.parametrize("seed", range(5))
def test_conditional_picks_match_the_definition(seed):
    random = np.random.default_rng(seed)
    y = random.integers(0, 3, 80)
    X = random.random((80, 12)) < random.random((3, 12))[y]

    def adds(word, given):
        return mutual_info_score(2 * X[:, given] + X[:, word], y) - mutual_info_score(
            X[:, given], y
        )

    picked = []
    for _ in range(5):
        scores = {
            word: min([mutual_info_score(X[:, word], y), *(adds(word, given) for given in picked)])
            for word in range(12)
            if word not in picked
        }
        picked.append(max(scores, key=scores.get))
    assert wb.SelectWords(5, "conditional").fit(X, y).chosen_.tolist() == picked


def test_conditional_passes_over_a_twin():
    X = pd.DataFrame({"cow": [1, 0, 0], "pig": [1, 0, 0], "owl": [0, 1, 0]})
    names = {
        m: wb.SelectWords(2, m).fit(X, [0, 1, 2]).get_feature_names_out()
        for m in ["mi", "conditional"]
    }
    assert list(names["mi"]) == ["cow", "pig"]
    assert list(names["conditional"]) == ["cow", "owl"]


def test_in_a_grid_search_and_through_pickle():
    pipeline = make_pipeline(wb.WordCounter(), wb.SelectWords(), BernoulliNB())
    grid = {"selectwords__k": [1, 4], "selectwords__method": ["mi", "conditional"]}
    search = GridSearchCV(pipeline, grid, cv=2, error_score="raise").fit(DIARY.text, DIARY.place)
    best = pickle.loads(pickle.dumps(search.best_estimator_))
    assert best.predict(["a cow and a pig"]).tolist() == ["farm"]
    assert "cow" in best[:-1].get_feature_names_out()


def test_choosing_inside_the_folds_finds_nothing_in_noise():
    X, y = np.random.default_rng(0).integers(0, 2, (60, 2000)), np.arange(60) % 2
    chosen_first = wb.SelectWords(20).fit_transform(X, y)
    assert cross_val_score(BernoulliNB(), chosen_first, y).mean() > 0.9
    honest = cross_val_score(make_pipeline(wb.SelectWords(20), BernoulliNB()), X, y).mean()
    assert honest == pytest.approx(0.5, abs=0.13)  # two standard errors of 60 coin tosses


def test_bad_options_are_named():
    with pytest.raises(ValueError, match="k must be a whole number"):
        wb.SelectWords(k=0).fit([[1], [0]], [0, 1])
    with pytest.raises(ValueError, match="'chi2'.*'gini'"):
        wb.SelectWords(method="gini").fit([[1], [0]], [0, 1])
    with pytest.raises(ValueError, match="2 documents but 3 labels"):
        wb.rank_words(["oak", "lime"], [0, 1, 1])
