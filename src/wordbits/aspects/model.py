"""Which aspect is each sentence about? After McAuley, Leskovec and Jurafsky (ICDM 2012)."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.utils.validation import check_is_fitted

from wordbits.aspects import matching
from wordbits.aspects.likelihood import Layout
from wordbits.aspects.reviews import UNKNOWN, Reviews
from wordbits.aspects.seeds import checked_seeds, mark_seeds, spread
from wordbits.aspects.vocabulary import StemCounter
from wordbits.support.progress import progress_bar
from wordbits.support.settings import TakesWordLists, require_amount, require_choice, require_count

STARTS = ("counts", "seeds")
PROGRESS_AFTER_SECONDS = 2
# Scores that are equal on paper must tie on every machine, so their last digits are dropped.
DECIMALS = 6
ReviewList = Iterable[Iterable[str]]


class AspectModel(TakesWordLists):
    """Learn what each sentence of a review is about, from seed words, labels or both.

    A sentence's score for aspect a is a bias plus, for each distinct word w in it, theta[a, w] +
    phi[a, v, w], where v is the review's rating of a. Fitting takes turns at finding the weights
    that best explain the labels, and guessing the unknown labels from the weights.

    Parameters
    ----------
    seed_words : dict
        For each aspect, a list of words that are about it. Its name alone may do.
    weight_decay : float
        How hard the weights are pulled towards their starting values.
    seed_weight : float
        The starting value of theta for a seed word. Every other weight starts at zero.
    start : {"counts", "seeds"}
        Where the first guesses come from: the words that occur with the seeds, by naive Bayes; or,
        as in the paper, the seeds alone, with a random aspect for sentences that have none.
    n_starts : int
        With `start="seeds"`, try this many random starts and keep the one with the lowest loss.
    guess_weight : float, optional
        How much a guessed label counts beside a given one. Zero is supervised learning. By
        default it is 1 with no labels, and fades as they grow: a half with ten labels per aspect.
    rounds : int
        The most turns to take. Fitting stops sooner if no guess changes.
    may_skip : int, optional
        Make each review use all the aspects but this many, in fitting and in `predict`. By
        default, each sentence takes its own best aspect.
    stem : int, optional
        Read only this many characters of each word, so that "noise" and "noisy" can be one.
    stop_words, language
        As in `WordCounter`.
    random_state : int

    Attributes
    ----------
    aspects_ : list
    theta_ : DataFrame
        A row per word and a column per aspect.
    phi_ : DataFrame with a row per word and a column per (aspect, rating)
        An aspect's columns sum to zero. A scale of more than 11 values is thinned to its deciles,
        and every rating counts as the nearest one here.
    bias_ : Series, by aspect
    loss_ : float

    Examples
    --------
    >>> first = ["Tasty food.", "Slow service."]
    >>> reviews = [first, ["Slow to seat us.", "Tasty soup."]]
    >>> seeds = {"food": ["food"], "service": ["service"]}
    >>> model = AspectModel(seeds).fit(reviews)
    >>> model.predict([["Very slow.", "Tasty, though."], []])
    [['service', 'food'], []]
    """

    def __init__(
        self,
        seed_words: Mapping[Any, Iterable[str]],
        *,
        weight_decay: float = 1.0,
        seed_weight: float = 3.0,
        start: str = "counts",
        n_starts: int = 1,
        guess_weight: float | None = None,
        rounds: int = 4,
        may_skip: int | None = None,
        stem: int | None = None,
        stop_words: str | Iterable[str] | None = None,
        language: str | None = None,
        random_state: int = 0,
    ) -> None:
        self.seed_words = seed_words
        self.weight_decay = weight_decay
        self.seed_weight = seed_weight
        self.start = start
        self.n_starts = n_starts
        self.guess_weight = guess_weight
        self.rounds = rounds
        self.may_skip = may_skip
        self.stem = stem
        self.stop_words = stop_words
        self.language = language
        self.random_state = random_state

    def fit(self, reviews: ReviewList, *, ratings: Any = None, labels: Any = None) -> Self:
        """Learn the weights. A long fit shows a progress bar.

        Parameters
        ----------
        reviews : list of lists of sentences
            A review may be empty.
        ratings : table, optional
            A row per review and a column per aspect, on any numeric scales. Any may be missing.
            Columns are found by name, whatever their capitals.
        labels : list of lists, optional
            Shaped like `reviews`: each sentence's aspect, or None if it is unknown.
        """
        self._check_settings()
        seed_words = checked_seeds(self.seed_words)
        aspects, batch = list(seed_words), Reviews(reviews)
        known = batch.label_numbers(labels, aspects)
        if self.guess_weight == 0 and (known == UNKNOWN).all():
            raise ValueError("guess_weight=0 learns from given labels only, and there are none.")
        table = batch.rating_table(ratings, aspects)
        counter = StemCounter(self.stem, self.stop_words, self.language)
        X = counter.fit_transform(batch.sentences).astype(float)
        seeds = mark_seeds(seed_words, counter, np.isin(range(len(aspects)), known))

        self.aspects_, self.counter_, self.layout_ = aspects, counter, Layout(table)
        switches = self.layout_.switches(table).repeat(batch.sizes, axis=0)
        centre = np.zeros((X.shape[1] + 1, switches.shape[1]))
        centre[:-1, : len(aspects)] = self.seed_weight * seeds
        guesses = self._first_guesses(X, seeds, known)
        steps = len(guesses) * self.rounds
        with progress_bar(desc="Fitting", total=steps, delay=PROGRESS_AFTER_SECONDS) as bar:
            take_turns = partial(self._take_turns, batch, X, switches, centre, known, bar.update)
            self.weights_, self.loss_ = min(
                map(take_turns, guesses), key=lambda fit: round(fit[1], DECIMALS)
            )
            bar.update(steps - bar.n)
        return self

    def scores(self, reviews: ReviewList, ratings: Any = None) -> list[np.ndarray]:
        """For each review, a row per sentence and a column per aspect. Ratings are optional."""
        batch = Reviews(reviews)
        return batch.split(self._scores(batch, ratings))

    def predict(self, reviews: ReviewList, ratings: Any = None) -> list[list[Any]]:
        """The aspect of each sentence, shaped like `reviews`."""
        batch = Reviews(reviews)
        chosen = batch.split(self._choose(self._scores(batch, ratings), batch))
        return [[self.aspects_[number] for number in review] for review in chosen]

    def summarise(self, reviews: ReviewList, ratings: Any = None) -> list[dict[Any, str]]:
        """For each review, a different sentence for each aspect, as far as the sentences go."""
        batch = Reviews(reviews)
        scores = batch.split(self._scores(batch, ratings).round(DECIMALS))
        return [
            {self.aspects_[aspect]: texts[row] for aspect, row in matching.summarise(z).items()}
            for texts, z in zip(batch.split(batch.sentences), scores, strict=True)
        ]

    @property
    def theta_(self) -> pd.DataFrame:
        theta = self.weights_[:-1, : len(self.aspects_)]
        return pd.DataFrame(theta, self.counter_.words_, self.aspects_)

    @property
    def phi_(self) -> pd.DataFrame:
        scales = zip(self.aspects_, self.layout_.levels, strict=True)
        pairs = [(aspect, level) for aspect, levels in scales for level in levels]
        columns = pd.MultiIndex.from_tuples(pairs, names=["aspect", "rating"])
        return pd.DataFrame(self.weights_[:-1, len(self.aspects_) :], self.counter_.words_, columns)

    @property
    def bias_(self) -> pd.Series:
        return pd.Series(self.weights_[-1, : len(self.aspects_)], self.aspects_)

    def _check_settings(self) -> None:
        require_count("rounds", self.rounds)
        require_count("n_starts", self.n_starts)
        require_amount("weight_decay", self.weight_decay)
        require_amount("seed_weight", self.seed_weight)
        if self.guess_weight is not None:
            require_amount("guess_weight", self.guess_weight)
        require_choice("start", self.start, STARTS)
        if self.may_skip is not None:
            require_count("may_skip", self.may_skip, least=0)

    def _scores(self, batch: Reviews, ratings: Any) -> np.ndarray:
        check_is_fitted(self, "weights_")
        table = batch.rating_table(ratings, self.aspects_)
        switches = self.layout_.switches(table).repeat(batch.sizes, axis=0)
        X = self.counter_.transform(batch.sentences)
        return self.layout_.scores(self.weights_, X, switches)

    def _choose(self, scores: np.ndarray, batch: Reviews) -> np.ndarray:
        """Each sentence's aspect, as a number."""
        scores = scores.round(DECIMALS)
        if self.may_skip is None or len(batch) == 0:
            return scores.argmax(axis=1)
        return np.concatenate([matching.segment(z, self.may_skip) for z in batch.split(scores)])

    def _first_guesses(
        self, X: sparse.csr_matrix, seeds: np.ndarray, known: np.ndarray
    ) -> list[np.ndarray]:
        """For each start, every sentence's share in each aspect."""
        one_hot = np.eye(len(self.aspects_))
        hits = np.where(known[:, None] == UNKNOWN, X @ seeds, one_hot[known])
        anchors = hits / hits.sum(axis=1, keepdims=True).clip(min=1)
        if self.start == "counts":
            return [spread(X, anchors)]
        random = np.random.default_rng(self.random_state)
        draws = random.integers(len(one_hot), size=(self.n_starts, len(known)))
        return [np.where(hits.any(axis=1, keepdims=True), anchors, one_hot[d]) for d in draws]

    def _take_turns(
        self,
        batch: Reviews,
        X: sparse.csr_matrix,
        switches: np.ndarray,
        centre: np.ndarray,
        known: np.ndarray,
        after_round: Callable[[], object],
        shares: np.ndarray,
    ) -> tuple[np.ndarray, float]:
        """Fit the weights, guess the labels, and repeat. Returns the weights and their loss."""
        guessed = known == UNKNOWN
        fading = 1 / (1 + ((~guessed).sum() / (10 * len(self.aspects_))) ** 2)
        trust = np.where(guessed, fading if self.guess_weight is None else self.guess_weight, 1.0)
        trust = trust[:, None]
        weights, targets = centre, shares * trust
        for _ in range(self.rounds):
            goal = self.layout_.loss(X, switches, targets, centre, self.weight_decay)
            weights, loss = goal.minimise(weights)
            after_round()
            scores = self.layout_.scores(weights, X, switches)
            # A sentence with a known label must not be moved to fill an empty aspect.
            scores[~guessed, known[~guessed]] += 1e6
            best = self._choose(scores, batch)
            previous = targets
            targets = np.eye(len(self.aspects_))[np.where(guessed, best, known)] * trust
            if np.array_equal(targets, previous):
                break
        return weights, loss
