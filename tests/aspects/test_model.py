import pickle

import numpy as np
import pandas as pd
import polars as pl
import pytest
from scipy.special import softmax
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression

import wordbits as wb
from wordbits.aspects.sentences import split_sentences

ASPECTS = ["look", "smell", "taste", "feel"]
NAMES = {aspect: [aspect] for aspect in ASPECTS}
SEEDS = {"food": ["food"], "service": ["service"]}
SMALL = [["Tasty food.", "Slow service."], ["Slow to seat us.", "Tasty soup."], []]


def planted(n_reviews=300, sentences=5, words=8, named=0.15, shares=None, seed=0):
    """Half of a sentence's words are its aspect's own, and half are shared. A few name it."""
    random = np.random.default_rng(seed)
    zipf = 1 / np.arange(2, 62) / np.sum(1 / np.arange(2, 62))

    def sentence(aspect):
        own = [f"{aspect}{n}" for n in random.choice(60, (words + 1) // 2, p=zipf)]
        shared = [f"filler{n}" for n in random.choice(60, words // 2, p=zipf)]
        return " ".join(own + shared + [aspect] * int(random.random() < named))

    labels = random.choice(ASPECTS, (n_reviews, sentences), p=shares).tolist()
    return [list(map(sentence, review)) for review in labels], labels


def accuracy(model, reviews, labels, ratings=None):
    return np.mean(np.concatenate(model.predict(reviews, ratings)) == np.concatenate(labels))


@pytest.mark.parametrize(
    "shape",
    [
        {"sentences": 1, "words": 3, "n_reviews": 1000},
        {"sentences": 2, "words": 40},
        {"sentences": 30, "words": 4, "n_reviews": 40},
        {"sentences": 12, "words": 25, "n_reviews": 80, "named": 0.05},
        {"shares": [0.7, 0.15, 0.1, 0.05]},
    ],
    ids=str,
)
def test_planted_aspects_are_recovered_from_their_names(shape):
    model = wb.AspectModel(NAMES).fit(planted(**shape)[0])
    assert accuracy(model, *planted(**shape, seed=1)) >= 0.9


def test_polish_with_its_word_endings_and_its_own_scales():
    texts = [
        "Piana gęsta i biała. Zapach chmielu i cytrusów. Smak gorzki, słodowy.",
        "Gęsta, trwała piana. W zapachu żywica i chmiel. W smaku słodki karmel.",
        "Biała i trwała czapa. Pachnie żywicą, cytrusami. Gorzkie, trochę słodkie.",
    ]
    seeds = {"wygląd": ["PIANA"], "zapach": ["zapach"], "smak": ["smak"]}
    ratings = {"wygląd": [4.5, 5, 3], "zapach": [8, 10, None], "smak": [70, 85, 90]}
    model = wb.AspectModel(seeds, stem=4, stop_words=["i", "w"], language="pl")
    model.fit(map(split_sentences, texts), ratings=ratings)
    new = [["Gorzkawe i słodkawe.", "Gęstej, białej.", "Chmielowe, żywiczne."]]
    assert model.predict(new) == [["smak", "wygląd", "zapach"]]


def test_a_script_without_spaces():
    model = wb.AspectModel({"菜": ["味道"], "人": ["服务"]}).fit([["味道很香。", "服务太慢。"]])
    assert model.predict([["太慢了", "真香"]]) == [["人", "菜"]]


def test_supervised_learning_is_logistic_regression():
    reviews, labels = planted(40, words=3)
    model = wb.AspectModel(NAMES, guess_weight=0, seed_weight=0, weight_decay=2)
    model.fit([*reviews, ["look0 filler0"]], labels=[*labels, None])
    X = wb.WordCounter(binary=True).fit_transform(np.concatenate(reviews)).toarray()
    X = np.column_stack([X, np.ones(len(X))])
    numbers = [ASPECTS.index(label) for label in np.concatenate(labels)]
    reference = LogisticRegression(C=1 / 2, fit_intercept=False, tol=1e-8).fit(X, numbers)
    ours = softmax(np.vstack(model.scores(reviews)), axis=1)
    assert ours == pytest.approx(reference.predict_proba(X), abs=2e-3)


def test_labels_can_stand_in_for_seeds_and_guesses_add_to_them():
    reviews, labels = planted(words=4, named=0)
    few = labels[:8] + [None] * (len(labels) - 8)
    no_seeds = {aspect: [] for aspect in ASPECTS}
    supervised = wb.AspectModel(no_seeds, guess_weight=0).fit(reviews, labels=few)
    semi = wb.AspectModel(no_seeds).fit(reviews, labels=few)
    exam = planted(words=4, named=0, seed=1)
    assert accuracy(supervised, *exam) < 0.8 < 0.9 < accuracy(semi, *exam)


@pytest.fixture(scope="module")
def rated():
    """The word "awful" is about whichever aspect was rated low, so only ratings can place it."""
    reviews = [["awful", "good service"], ["awful", "good food"]] * 20
    labels = [["food", "service"], ["service", "food"]] * 20
    ratings = pd.DataFrame({"service": [10, 2] * 20, "food": [1, 5] * 20, "overall": 3})
    return wb.AspectModel(SEEDS).fit(reviews, ratings=ratings, labels=labels)


def test_phi_uses_the_ratings(rated):
    assert rated.predict([["awful"]] * 2, [[1, 10], [5, 2]]) == [["food"], ["service"]]
    assert rated.phi_.loc["awful", ("food", 1)] > 0
    assert rated.phi_.T.groupby("aspect").sum().to_numpy() == pytest.approx(0, abs=1e-9)


def test_a_score_is_the_bias_plus_theta_plus_phi(rated):
    words = ["awful", "food"]
    expected = rated.bias_ + rated.theta_.loc[words].sum()
    sentence = [["Awful, awful food, unheard-of!"]]
    assert rated.scores(sentence)[0][0] == pytest.approx(expected.to_numpy())
    expected["food"] += rated.phi_.loc[words, ("food", 5)].sum()
    # The food's 4 counts as the nearest rating seen, and a missing rating adds nothing.
    assert rated.scores(sentence, [[4, None]])[0][0] == pytest.approx(expected.to_numpy())


def test_a_fine_scale_is_thinned_and_an_aspect_may_go_unrated():
    reviews, _ = planted(101)
    model = wb.AspectModel(NAMES).fit(reviews, ratings={"taste": range(101)})
    assert model.phi_.columns.tolist() == [("taste", v) for v in range(0, 101, 10)]
    assert wb.AspectModel(SEEDS).fit(SMALL).phi_.shape[1] == 0


def test_the_diversity_constraint_and_summaries():
    model = wb.AspectModel(SEEDS).fit(SMALL)
    reviews = [["Tasty food.", "Soup."], ["Tasty food."], []]
    assert model.predict(reviews) == [["food", "food"], ["food"], []]
    assert model.set_params(may_skip=0).predict(reviews) == [["food", "service"], ["food"], []]
    assert model.summarise(iter(reviews)) == [
        {"food": "Tasty food.", "service": "Soup."},
        {"food": "Tasty food."},
        {},
    ]
    assert model.predict([]) == []


def test_the_constraint_teaches_by_elimination_and_leaves_known_labels_alone():
    reviews = [["service", "zzz"]] * 5 + [["food"]] + [["service"]] * 20
    labels = [["service", None]] * 5 + [None] * 21
    for may_skip, aspect in [(None, "service"), (0, "food")]:
        model = wb.AspectModel(SEEDS, may_skip=may_skip).fit(reviews, labels=labels)
        assert model.predict([["zzz"]]) == [[aspect]]


def test_the_best_of_several_starts_is_kept():
    reviews, _ = planted(30)
    model = wb.AspectModel(NAMES, start="seeds", random_state=1)
    losses = [model.set_params(n_starts=n).fit(reviews).loss_ for n in (1, 4, 8, 8)]
    assert losses[0] >= losses[1] >= losses[2] == losses[3] != losses[0]


@pytest.mark.parametrize("make", [pd.DataFrame, pl.DataFrame, dict])
def test_ratings_are_matched_by_name(make):
    ratings = make({"Service ": [10, 20, 10], "food": [1, 2, 3]})
    phi = wb.AspectModel(SEEDS).fit(SMALL, ratings=ratings).phi_
    assert (list(phi["food"]), list(phi["service"])) == ([1, 2, 3], [10, 20])


def test_words_given_by_an_iterator_last_for_every_fit():
    seeds = {aspect: iter(words) for aspect, words in SEEDS.items()}
    model = wb.AspectModel(seeds, stop_words=(word for word in ["slow"]))
    for fitted in [model.fit(SMALL), model.fit(SMALL), clone(model).fit(SMALL)]:
        assert "slow" not in fitted.theta_.index
        assert fitted.predict([["food"], ["service"]]) == [["food"], ["service"]]


@pytest.mark.parametrize("weight_decay", [0.1, 1])
def test_the_fit_does_not_depend_on_how_sums_are_rounded(weight_decay):
    """Reversing the reviews adds the same numbers in another order, as another processor would."""
    reviews, _ = planted(200, words=3)
    model = wb.AspectModel(NAMES, weight_decay=weight_decay)
    forwards, backwards = (clone(model).fit(r).theta_.to_numpy() for r in (reviews, reviews[::-1]))
    assert forwards == pytest.approx(backwards, abs=1e-7)


def test_clone_and_pickle(rated):
    assert pickle.loads(pickle.dumps(rated)).phi_.equals(rated.phi_)
    fresh = clone(rated)
    assert fresh.get_params() == rated.get_params()
    with pytest.raises(NotFittedError):
        fresh.predict(SMALL)


def test_only_a_long_fit_shows_progress(capsys, monkeypatch):
    monkeypatch.delenv("TQDM_DISABLE", raising=False)
    monkeypatch.setattr("wordbits.aspects.model.PROGRESS_AFTER_SECONDS", 1e6)
    wb.AspectModel(SEEDS).fit(SMALL)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr("wordbits.aspects.model.PROGRESS_AFTER_SECONDS", 0)
    wb.AspectModel(SEEDS).fit(SMALL)
    assert "Fitting: 100%" in capsys.readouterr().err


def test_a_spare_seed_that_never_occurs_is_named():
    with pytest.warns(UserWarning, match="never occur.*'pizza'"):
        wb.AspectModel(SEEDS | {"food": ["food", "pizza"]}).fit(SMALL)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"seed_words": SEEDS | {"noise": ["loud"]}}, "'noise' has nothing.*'loud'.*never occurs"),
        ({"seed_words": SEEDS | {"meal": ["food"]}}, "'food' has nothing.*another aspect"),
        ({"stop_words": ["food"]}, "'food' has nothing.*stop word"),
        ({"seed_words": {"food": ["food"]}}, "two or more aspects"),
        ({"seed_words": ["food", "service"]}, "must be a dict"),
        ({"seed_words": SEEDS | {"food": "food"}}, "must be a list of words"),
        ({"weight_decay": -1}, "weight_decay must be"),
        ({"seed_weight": np.nan}, "seed_weight must be"),
        ({"guess_weight": 0}, "there are none"),
        ({"start": "best"}, "start must be"),
        ({"rounds": 0}, "rounds must be"),
        ({"may_skip": -1}, "may_skip must be"),
        ({"stem": 0}, "stem must be"),
    ],
)
def test_bad_settings(settings, message):
    with pytest.raises((TypeError, ValueError), match=message):
        wb.AspectModel(SEEDS).set_params(**settings).fit(SMALL)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"reviews": "Tasty food."}, "a list of reviews"),
        ({"reviews": ["Tasty food."]}, "Review 0 must be a list.*split_sentences"),
        ({"reviews": [["Food."], None]}, "Review 1 must be a list"),
        ({"reviews": [["Food.", None]]}, "Review 0 holds None"),
        ({"reviews": []}, "No words"),
        ({"reviews": [[], ["..."]]}, "No words"),
        ({"labels": [None]}, "3 reviews, but labels for 1"),
        ({"labels": [["food"], None, None]}, "Review 0 has 2 sentences"),
        ({"labels": [["food", "wine"], None, None]}, "'wine' is none of the aspects"),
        ({"ratings": [[1, 2]]}, "3 reviews, but 1 rows"),
        ({"ratings": [1, 2, 3]}, "a column for each"),
        ({"ratings": {"price": [1, 2, 3]}}, "a column for each.*'price'"),
        ({"ratings": {"food": [1, 2, 3], "servise": [1, 2, 3]}}, "no column 'service'.*'servise'"),
        ({"ratings": {"food": [1, 2, 3], "service_stars": [1, 2, 3]}}, "'service_stars'"),
        ({"reviews": pd.Series(SMALL), "labels": pd.Series([None] * 3)[::-1]}, "same order"),
        (
            {"reviews": pd.Series(SMALL)[::-1], "ratings": pd.DataFrame({"food": [1, 2, 3]})},
            "order",
        ),
        ({"ratings": {"food": [1, "good", 3]}}, "Review 1 has the 'food' rating 'good'"),
        ({"ratings": {"food": [1, 2, np.inf]}}, "not a finite number"),
    ],
)
def test_bad_data(data, message):
    with pytest.raises((TypeError, ValueError), match=message):
        wb.AspectModel(SEEDS).fit(**{"reviews": SMALL} | data)
