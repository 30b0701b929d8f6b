"""TF-IDF: how often a text uses a word, weighted by how few texts do."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.preprocessing import normalize

from wordbits.support.columns import as_table
from wordbits.support.matrices import as_counts_matrix
from wordbits.support.settings import require_choice

# Each takes the counts above zero, and the length of the document that each is in.
TF: dict[str, Callable[[np.ndarray, np.ndarray], np.ndarray]] = {
    "count": lambda count, length: count,
    "share": lambda count, length: count / length,
    "binary": lambda count, length: np.ones_like(count),
    "log": lambda count, length: 1 + np.log(count),
}
# Each takes the number of documents, and the number that contain the word.
IDF: dict[str, Callable[[int, np.ndarray], np.ndarray]] = {
    "none": lambda n, df: np.ones(len(df)),
    "plain": lambda n, df: np.log(n / df),
    "scikit-learn": lambda n, df: 1 + np.log((1 + n) / (1 + df)),
}


def tf_idf(counts: Any, tf: str = "count", idf: str = "plain", unit_length: bool = False) -> Any:
    """Weigh a matrix of counts. A table gives a DataFrame; anything else gives a CSR matrix.

    By default, weight = count × ln(documents / documents with the word).

    The idf comes from these same documents. To weigh new ones, as a classifier must, use
    scikit-learn's `TfidfTransformer`.

    Parameters
    ----------
    tf : {"count", "share", "binary", "log"}
    idf : {"plain", "scikit-learn", "none"}
    unit_length : bool
        Scale each row to length 1.

    Examples
    --------
    >>> tf_idf([[1, 1, 0], [0, 1, 1]]).toarray().round(2).tolist()
    [[0.69, 0.0, 0.0], [0.0, 0.0, 0.69]]
    """
    require_choice("tf", tf, TF)
    require_choice("idf", idf, IDF)
    weights = sparse.csr_matrix(as_counts_matrix(counts), dtype=float, copy=True)
    lengths = np.repeat(weights.sum(axis=1).A1, np.diff(weights.indptr))
    df = np.bincount(weights.indices).clip(min=1)  # a word that is nowhere has nothing to weigh
    weights.data = TF[tf](weights.data, lengths) * IDF[idf](weights.shape[0], df)[weights.indices]
    weights.eliminate_zeros()
    if unit_length:
        weights = normalize(weights, copy=False)
    if hasattr(counts, "columns"):
        table = as_table(counts)
        return pd.DataFrame(weights.toarray(), table.index, table.columns)
    return weights
