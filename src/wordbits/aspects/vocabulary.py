"""Which words a sentence holds, with words that begin alike counted as one."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from scipy import sparse

from wordbits.counts import WordCounter
from wordbits.support.matrices import moving_to
from wordbits.support.settings import require_count


class StemCounter(WordCounter):
    """A binary `WordCounter` that reads only the first `stem` characters of each word.

    A column is named after its commonest word. With `stem=None`, words are read whole.

    >>> counter = StemCounter(stem=4).fit(["noisy", "so noisy", "noise"])
    >>> counter.get_feature_names_out().tolist(), counter.transform(["noisier"]).toarray().tolist()
    (['noisy', 'so'], [[1, 0]])
    """

    def __init__(
        self,
        stem: int | None = None,
        stop_words: str | Iterable[str] | None = None,
        language: str | None = None,
    ) -> None:
        super().__init__(binary=True, stop_words=stop_words, language=language)
        self.stem = stem

    def columns_of(self, words: Iterable[str]) -> np.ndarray:
        index = pd.Index(words, dtype="str")
        columns = self.stems_.get_indexer(index.str[: self.stem])
        return np.where(index.isin(self.words_left_out()), -1, columns)

    def fit_count(self, texts: Iterable[str]) -> sparse.csr_matrix:
        if self.stem is not None:
            require_count("stem", self.stem)
        counts = super().fit_count(texts)
        words = self.words_
        uses = pd.Series(np.bincount(counts.indices, minlength=len(words)), words)
        commonest = uses.groupby(words.str[: self.stem]).idxmax()
        self.stems_, self.words_ = commonest.index, pd.Index(commonest.to_numpy(), dtype="str")
        return counts @ moving_to(self.columns_of(words), len(self.stems_))
