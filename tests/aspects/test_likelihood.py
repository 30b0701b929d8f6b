import numpy as np
import pytest
from scipy import sparse
from scipy.optimize import approx_fprime

from wordbits.aspects.likelihood import Layout


@pytest.mark.parametrize("seed", range(5))
def test_the_gradient_matches_finite_differences(seed):
    random = np.random.default_rng(seed)
    scales = [[1, 2, 3, np.nan], [0.5, 10], [np.nan]]
    ratings = np.column_stack([random.choice(scale, 12) for scale in scales])
    layout = Layout(ratings)
    switches = layout.switches(ratings)
    X = sparse.csr_matrix(random.random((12, 6)) < 0.4, dtype=float)
    weights, centre = random.normal(size=(2, 7, switches.shape[1]))
    goal = layout.loss(X, switches, random.random((12, 3)), centre, 0.7)

    def loss(flat):
        return goal.loss_and_gradient(flat.reshape(weights.shape))[0]

    _, gradient, _ = goal.loss_and_gradient(weights)
    assert gradient.ravel() == pytest.approx(approx_fprime(weights.ravel(), loss), abs=1e-4)


def test_the_loss_by_hand():
    no_ratings = np.full((1, 2), np.nan)
    layout = Layout(no_ratings)
    weights = np.array([[np.log(3), 0], [0, 0]])  # so the first aspect has probability 3/4
    X, switches = sparse.csr_matrix([[1.0]]), layout.switches(no_ratings)
    goal = layout.loss(X, switches, np.array([[1, 0]]), np.zeros((2, 2)), 2)
    loss, *_ = goal.loss_and_gradient(weights)
    assert loss == pytest.approx(-np.log(3 / 4) + np.log(3) ** 2)
