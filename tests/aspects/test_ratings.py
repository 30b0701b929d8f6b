import pickle
from functools import partial

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.optimize import approx_fprime
from sklearn.base import clone

from wordbits.aspects import ratings as module
from wordbits.aspects.ratings import JointRatings
from wordbits.aspects.softmax import Softmax


def planted(n, seed=0):
    """Food shows in its own words. Overall has no words, but is always ten times the food."""
    random = np.random.default_rng(seed)
    food, service = random.integers(3, size=n), random.integers(2, size=n)
    ratings = pd.DataFrame({"food": food + 1, "service": service / 2, "overall": 10 * (food + 1)})
    evidence = {
        "food": sparse.csr_matrix(np.eye(3)[food]),
        "service": np.eye(2)[service],
        "overall": np.zeros((n, 1)),
    }
    return evidence, ratings


def test_planted_ratings_are_recovered_on_any_scale():
    model = pickle.loads(pickle.dumps(clone(JointRatings(0.5)).fit(*planted(200))))
    evidence, ratings = planted(50, seed=1)
    chances = model.predict_proba(evidence)
    assert chances.sum(axis=1) == pytest.approx(1)
    assert (model.vectors_.to_numpy()[chances.argmax(axis=1)] == ratings).all(axis=None)


def test_with_no_evidence_the_pairs_learn_how_often_each_vector_occurs():
    ratings = pd.DataFrame([(1, 1)] * 5 + [(1, 2)] * 1 + [(2, 1)] * 1 + [(2, 2)] * 3)
    evidence = dict.fromkeys(ratings, np.zeros((10, 1)))
    chances = JointRatings(weight_decay=0).fit(evidence, ratings).predict_proba(evidence)
    assert chances[0] == pytest.approx([0.5, 0.1, 0.1, 0.3], abs=1e-3)


def test_the_gradient_matches_finite_differences():
    evidence, ratings = planted(20)
    model = JointRatings(0.3).fit(evidence, ratings)
    random = np.random.default_rng(0)
    weights = random.normal(size=len(model.weights_))
    steps = (partial(step, matrices=[*evidence.values()]) for step in (model._scores, model._back))
    targets = random.dirichlet(np.ones(len(model.vectors_)), 20)
    goal = Softmax(*steps, targets, 0, 0.3)
    numeric = approx_fprime(weights, lambda w: goal.loss_and_gradient(w)[0])
    assert goal.loss_and_gradient(weights)[1] == pytest.approx(numeric, abs=1e-4)


def test_bad_input(monkeypatch):
    evidence, ratings = planted(20)
    with pytest.raises(ValueError, match="'food' ratings are missing"):
        JointRatings().fit(evidence, ratings.assign(food=ratings["food"].shift()))
    with pytest.raises(ValueError, match="no evidence for.*'price'"):
        JointRatings().fit(evidence, ratings.assign(price=1))
    with pytest.raises(ValueError, match="each of the 5 rated"):
        JointRatings().fit(evidence, ratings.head())
    with pytest.raises(ValueError, match="a row per review"):
        JointRatings().fit(evidence | {"food": [[1]]}, ratings)
    with pytest.raises(ValueError, match="columns, but had"):
        JointRatings().fit(evidence, ratings).predict_proba(evidence | {"food": np.ones((20, 1))})
    monkeypatch.setattr(module, "MAX_CELLS", 50)
    with pytest.raises(ValueError, match="20 reviews times 6 vectors"):
        JointRatings().fit(evidence, ratings)
