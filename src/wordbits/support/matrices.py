"""Checking, building and tidying sparse matrices, a batch of rows at a time."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import Any

import numpy as np
import pyarrow as pa
from scipy import sparse
from scipy.sparse._spfuncs import count_blocks
from sklearn.utils.validation import check_array, check_non_negative

ENTRIES_PER_BATCH = 150_000


@cache
def threads_of(process: int) -> ThreadPoolExecutor:
    """Starting threads takes a millisecond, so they are kept. A forked process needs its own."""
    return ThreadPoolExecutor(pa.cpu_count())


def in_parallel(function: Callable[[Any], Any], batches: Sequence[Any]) -> list[Any]:
    """Like `map`. Threads help here because Arrow, NumPy and SciPy let go of Python's lock."""
    spread = map if len(batches) == 1 else threads_of(os.getpid()).map
    return list(spread(function, batches))


def as_counts_matrix(X: Any) -> sparse.csr_matrix:
    """X as a CSR matrix with one entry for each word that a row has. X is not changed."""
    if not sparse.issparse(X) and isinstance(next(iter(np.asarray(X).flat), None), str):
        raise TypeError("X holds texts. Count them first: WordCounter().fit_transform(texts).")
    X = X.A if isinstance(X, np.matrix) else X  # what .todense() gives
    X = check_array(X, accept_sparse="csr", input_name="X")
    X = X if isinstance(X, sparse.csr_matrix) else sparse.csr_matrix(X)
    if X.nnz and (X.data.min() <= 0 or repeats_an_entry(X)):
        X = X.copy()
        X.sum_duplicates()
        X.eliminate_zeros()
        check_non_negative(X, "wordbits: a word cannot be present a negative number of times")
    return X


def repeats_an_entry(X: sparse.csr_matrix) -> bool:
    """`CountVectorizer` leaves its rows unsorted, and sorting them would cost more than scoring."""
    if X.has_canonical_format:
        return False
    return count_blocks(X, (1, 1)) < X.nnz


def ones_at(columns: np.ndarray, row_starts: np.ndarray, width: int) -> sparse.csr_matrix:
    ones = np.ones(len(columns), dtype=np.int32)
    return sparse.csr_matrix((ones, columns, row_starts), shape=(len(row_starts) - 1, width))


def moving_to(columns: np.ndarray, width: int) -> sparse.csr_matrix:
    """Multiplying by this moves column i to columns[i], or drops it where that is -1."""
    known = columns >= 0
    return ones_at(columns[known], np.append(0, np.cumsum(known)), width)


def stack(rows: list[sparse.csr_matrix]) -> sparse.csr_matrix:
    return sparse.vstack(rows) if len(rows) > 1 else rows[0]


def sort_rows(counts: sparse.csr_matrix) -> sparse.csr_matrix:
    """Put each row's entries in column order, in place, in half the time of `sort_indices`."""
    step = 1 + counts.shape[0] // (1 + counts.nnz // ENTRIES_PER_BATCH)

    def sort(first: int) -> None:
        starts = counts.indptr[first : first + step + 1]
        entries = slice(starts[0], starts[-1])
        parts = counts.data[entries], counts.indices[entries], starts - starts[0]
        batch = sparse.csr_matrix(parts, shape=(len(starts) - 1, counts.shape[1])).tocsc().tocsr()
        counts.data[entries], counts.indices[entries] = batch.data, batch.indices

    in_parallel(sort, range(0, counts.shape[0], step))
    counts.has_canonical_format = True
    return counts
