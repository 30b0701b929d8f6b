"""From seed words to a first guess at every sentence's aspect."""

import warnings
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from pandas.api.types import is_list_like
from scipy import sparse
from scipy.special import softmax

from wordbits.aspects.vocabulary import StemCounter
from wordbits.text.tokens import tokenize

SPREADING_STEPS = 30


def checked_seeds(seed_words: Mapping[Any, Iterable[str]]) -> dict[Any, list[str]]:
    if not isinstance(seed_words, Mapping) or len(seed_words) < 2:
        raise ValueError(
            "seed_words must be a dict of two or more aspects, such as "
            '{"food": ["food"], "service": ["service", "waiter"]}.'
        )
    for aspect, seeds in seed_words.items():
        if not is_list_like(seeds) or not all(isinstance(seed, str) for seed in seeds):
            raise TypeError(f"The seeds of {aspect!r} must be a list of words, but are {seeds!r}.")
    return {aspect: list(seeds) for aspect, seeds in seed_words.items()}


def mark_seeds(
    seed_words: dict[Any, list[str]], counter: StemCounter, has_labels: np.ndarray
) -> np.ndarray:
    """A row per word and a column per aspect, with 1 for a seed. A phrase seeds all its words."""
    marks = np.zeros((len(counter.words_), len(seed_words)))
    absent = []
    for number, seeds in enumerate(seed_words.values()):
        for seed in seeds:
            columns = counter.columns_of(tokenize(seed, counter.language))
            marks[columns[columns >= 0], number] = 1
            if not (columns >= 0).any():
                absent.append(seed)
    has_own_seed = marks[marks.sum(axis=1) == 1].any(axis=0)
    for (aspect, seeds), can_start in zip(
        seed_words.items(), has_own_seed | has_labels, strict=True
    ):
        if not can_start:
            raise ValueError(
                f"The aspect {aspect!r} has nothing to start from: each of its seed words {seeds} "
                "never occurs, is a stop word, or seeds another aspect too. Give it a word that "
                "the reviews use, or some labels."
            )
    if absent:
        message = f"Ignoring seed words that never occur, or are stop words: {absent}."
        warnings.warn(message, stacklevel=3)
    return marks


def spread(X: sparse.csr_matrix, anchors: np.ndarray) -> np.ndarray:
    """Each sentence's share in each aspect, by naive Bayes that learns from its own guesses.

    `anchors` has the shares of the sentences to start from, which never change, and zeros in the
    other rows. Counting, unlike a classifier that the seed word alone satisfies, gives credit to
    every word that keeps the seed's company.
    """
    anchored = anchors.any(axis=1, keepdims=True)
    shares = anchors
    for _ in range(SPREADING_STEPS):
        counts = X.T @ shares + 1
        evidence = X @ np.log(counts / counts.sum(axis=0)) + np.log(shares.sum(axis=0) + 1)
        shares = np.where(anchored, anchors, softmax(evidence, axis=1))
    return shares
