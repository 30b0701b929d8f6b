"""Fit a softmax whose scores are linear in its weights. Both aspect models are of this kind."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.sparse.linalg import LinearOperator, cg
from scipy.special import log_softmax
from threadpoolctl import ThreadpoolController

# Short of the minimum, where an optimiser stands depends on how the processor rounds. The minimum
# itself does not, so go all the way there: to a gradient this small.
FLAT = 1e-8
MAX_STEPS = 60
MAX_INNER_STEPS = 250
THREADS = ThreadpoolController()
Map = Callable[[np.ndarray], np.ndarray]


@dataclass
class Softmax:
    """Minus the log-likelihood, plus a penalty for straying from `centre`.

    Parameters
    ----------
    scores : function from the weights to a row of scores per example
    back : the transpose of that function, which takes each score's error back to the weights
    targets : array shaped like the scores. A row's sum is how much that example counts.
    stiffness : function, optional
        From each example's uncertainty to roughly how sharply the loss curves along each weight.
        It only speeds up the fit.
    """

    scores: Map
    back: Map
    targets: np.ndarray
    centre: np.ndarray
    weight_decay: float
    stiffness: Map = lambda uncertainty: np.ones(1)

    def loss_and_gradient(self, weights: np.ndarray) -> tuple[float, np.ndarray, np.ndarray]:
        """And the probabilities."""
        log_p = log_softmax(self.scores(weights), axis=1)
        p, strayed = np.exp(log_p), weights - self.centre
        loss = -np.vdot(self.targets, log_p) + self.weight_decay / 2 * np.vdot(strayed, strayed)
        errors = p * self.targets.sum(axis=1, keepdims=True) - self.targets
        return float(loss), self.back(errors) + self.weight_decay * strayed, p

    def newton_step(self, gradient: np.ndarray, p: np.ndarray) -> np.ndarray:
        """The step that would reach the minimum if the loss kept its present curvature."""
        counted = p * self.targets.sum(axis=1, keepdims=True)
        stiffness = self.stiffness((counted * (1 - p)).mean(axis=1)) + self.weight_decay + FLAT

        def curvature(direction: np.ndarray) -> np.ndarray:
            change = self.scores(direction)
            change -= np.einsum("ij,ij->i", p, change)[:, None]
            return self.back(counted * change) + (self.weight_decay + FLAT) * direction

        def operator(function: Map) -> LinearOperator:
            shape = gradient.size, gradient.size
            return LinearOperator(
                shape, lambda flat: function(flat.reshape(gradient.shape)).ravel(), dtype=float
            )

        step, _ = cg(
            operator(curvature),
            -gradient.ravel(),
            rtol=min(0.2, np.abs(gradient).max() ** 0.5),
            atol=FLAT / 2,
            maxiter=MAX_INNER_STEPS,
            M=operator(lambda direction: direction / stiffness),
        )
        return step.reshape(gradient.shape)

    def minimise(self, weights: np.ndarray) -> tuple[np.ndarray, float]:
        """Newton's method from these weights. Returns the best weights and their loss.

        SciPy's own minimisers stop once the loss no longer visibly falls, which is too soon.
        """
        # NumPy and SciPy each bring their own threads. Taking turns, they slow a fit tenfold.
        with THREADS.limit(limits=1, user_api="blas"):
            loss, gradient, p = self.loss_and_gradient(weights)
            for _ in range(MAX_STEPS):
                if np.abs(gradient).max() < FLAT:
                    break
                step = self.newton_step(gradient, p)
                while (there := self.loss_and_gradient(weights + step))[0] > loss * (1 + 1e-12):
                    step /= 2
                weights, (loss, gradient, p) = weights + step, there
        return weights, loss
