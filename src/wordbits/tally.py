"""A matrix and its labels, reduced to the counts that every score is computed from."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import sparse

from wordbits.support.labels import MAX_CLASSES, Labels, read_labels
from wordbits.support.matrices import as_counts_matrix

MAX_COUNTS = 250_000_000
COUNTS_PER_BATCH = 16_000
# Counts times these, added up, tell two words' counts apart but for a chance near 2^-63.
SALTS = np.random.default_rng(0).integers(2**63, size=MAX_CLASSES)


@dataclass
class Tally:
    """How many documents of each class contain each word.

    Parameters
    ----------
    present : array of shape (classes, words)
    sizes : array of shape (classes,)
        The number of documents in each class.
    """

    present: np.ndarray
    sizes: np.ndarray

    @classmethod
    def of(cls, X: sparse.csr_matrix, labels: Labels) -> Self:
        """Add 1 for each entry of X, at its document's class and its word."""
        shape = len(labels.classes), X.shape[1]
        if shape[0] * shape[1] > MAX_COUNTS:
            raise ValueError(
                f"{shape[0]:,} classes times {shape[1]:,} words is over the limit of "
                f"{MAX_COUNTS:,}. Merge the rare classes, or leave out rare words with min_df."
            )
        cells = np.repeat((labels.codes * X.shape[1]).astype(np.int32), np.diff(X.indptr))
        cells += X.indices
        sizes = labels.sizes()
        present = np.zeros(shape, dtype=np.int16 if sizes.max() < 2**15 else np.int32)
        np.add.at(present.ravel(), cells, present.dtype.type(1))
        return cls(present, sizes)

    def __sub__(self, part: "Tally") -> "Tally":
        return Tally(self.present - part.present, self.sizes - part.sizes)

    @cached_property
    def kinds(self) -> tuple[np.ndarray, np.ndarray]:
        """A word for each distinct table, and which table each word has. Rare words share few."""
        fingerprints = np.zeros(self.present.shape[1], dtype=np.int64)
        for row, salt in zip(self.present, SALTS, strict=False):
            fingerprints += row * salt
        kind_of_word, distinct = pd.factorize(fingerprints)
        examples = np.empty(len(distinct), dtype=np.intp)
        examples[kind_of_word] = np.arange(len(kind_of_word))
        return examples, kind_of_word

    def apply(self, score: Callable[[np.ndarray], np.ndarray]) -> np.ndarray:
        """Score each word's table: documents with the word and without it, by class.

        Distinct tables go a batch at a time, shaped (2, classes, words), to spare memory.
        """
        examples, kind_of_word = self.kinds
        batches = np.array_split(examples, 1 + len(examples) * len(self.sizes) // COUNTS_PER_BATCH)
        parts = (self.present.take(words, axis=1) for words in batches)
        tables = (np.stack([part, self.sizes[:, None] - part], dtype=float) for part in parts)
        return np.concatenate(list(map(score, tables)), axis=-1).take(kind_of_word, axis=-1)


def tally(X: Any, y: ArrayLike) -> Tally:
    """Tally any matrix, sparse or dense, by any labels. Classes come in sorted order."""
    counts = as_counts_matrix(X)
    return Tally.of(counts, read_labels(y, counts.shape[0], X=X))
