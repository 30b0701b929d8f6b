"""Accuracy against the number of words, with nothing learnt from a fold's test documents."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.base import clone
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.metrics import accuracy_score, confusion_matrix
from sklearn.model_selection import RepeatedStratifiedKFold, check_cv
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import Normalizer
from sklearn.svm import LinearSVC

from wordbits.counts import WordCounter
from wordbits.intervals import Estimate, corrected_interval, share_interval
from wordbits.selection import Method, order_words
from wordbits.support.columns import as_texts
from wordbits.support.labels import Labels, read_labels
from wordbits.support.matrices import as_counts_matrix
from wordbits.support.settings import require_count
from wordbits.tally import Tally

Fold = tuple[np.ndarray, np.ndarray]


def folds(labels: Any, n_folds: int = 5, repeats: int = 1, seed: int = 0) -> list[Fold]:
    """Shuffled, stratified folds, as (training rows, test rows). Pass them to scikit-learn as `cv`.

    >>> [len(test) for train, test in folds(["red", "white"] * 10)]
    [4, 4, 4, 4, 4]
    """
    return stratified(read_labels(labels), n_folds, repeats, seed)


def stratified(labels: Labels, n_folds: int, repeats: int = 1, seed: int = 0) -> list[Fold]:
    sizes = zip(labels.classes, labels.sizes().tolist(), strict=True)
    if small := [(name, size) for name, size in sizes if size < n_folds]:
        raise ValueError(
            f"Each class needs at least {n_folds} documents, one for each fold and not counting "
            f"copies, but {len(small)} have fewer: {dict(small[:10])}. Add documents, or drop or "
            "merge those classes."
        )
    cutter = RepeatedStratifiedKFold(n_splits=n_folds, n_repeats=repeats, random_state=seed)
    return list(cutter.split(labels.codes, labels.codes))


def same_words(counts: sparse.csr_matrix) -> np.ndarray:
    """A number for each row, shared by those with the same word counts; -1 if it has no words.

    >>> same_words(WordCounter().fit_transform(["Dark plum", "lime", "dark plum!", "?"])).tolist()
    [0, 1, 0, -1]
    """
    entries = np.column_stack([counts.indices, counts.data])
    rows = [entries[start:end].tobytes() or None for start, end in pairwise(counts.indptr)]
    return pd.factorize(np.array(rows, dtype=object))[0]


def folds_without_leaks(cv: Any, counts: sparse.csr_matrix, labels: Labels) -> list[Fold]:
    """The folds that `cv` asks for, in which no text is tested after a copy of it was learnt."""
    same = same_words(counts)
    same[same < 0] = -1 - np.arange((same < 0).sum())  # texts with no words are not copies
    original = pd.factorize(same)[0]
    if isinstance(cv, Integral):
        firsts = np.unique(original, return_index=True)[1]
        tested = (np.isin(original, test) for _, test in stratified(labels.take(firsts), int(cv)))
        return [(np.flatnonzero(~test), np.flatnonzero(test)) for test in tested]
    rows = np.arange(len(original))
    given = [(rows[a], rows[b]) for a, b in check_cv(cv).split(counts, labels.codes)]
    splits = [(train[~np.isin(original[train], original[test])], test) for train, test in given]
    if any(len(np.unique(labels.codes[train])) < 2 for train, _ in splits):
        raise ValueError(
            "A fold has fewer than two classes to learn from, once the copies of its test texts "
            "are left out. Give cv a number of folds, or remove the repeated texts."
        )
    return splits


def count_each_fold(
    counter: Any, texts: Any, counts: sparse.csr_matrix, words: pd.Index, splits: list[Fold]
) -> Iterator[tuple[sparse.csr_matrix, sparse.csr_matrix]]:
    """The training and the test matrix, with the vocabulary of the training rows alone."""
    for train, test in splits:
        if type(counter) is WordCounter:  # its columns are among those already counted
            training, testing = counts[train], counts[test]
            columns = counter.choose_columns(training, words)
            yield counter.finish(training[:, columns]), counter.finish(testing[:, columns])
        else:
            fitted = clone(counter)
            training = as_counts_matrix(fitted.fit_transform(texts.take(train).to_pylist()))
            yield training, as_counts_matrix(fitted.transform(texts.take(test).to_pylist()))


def default_model(training: sparse.csr_matrix) -> Pipeline:
    already_weighted = training.data.min() < 1  # the logarithm would turn these negative
    weigh = Normalizer() if already_weighted else TfidfTransformer(sublinear_tf=True)
    return make_pipeline(weigh, LinearSVC(random_state=0))


@dataclass(repr=False)
class Curve:
    """What `accuracy_curve` found.

    Attributes
    ----------
    scores : DataFrame
        Accuracies, with a row per fold and a column per (method, words).
    baseline : Series
        Each fold's accuracy when the commonest training class is always guessed.
    """

    scores: pd.DataFrame
    baseline: pd.Series
    classes: pd.Index
    n_folds: int
    truth: list[np.ndarray]
    predicted: dict[tuple[str, int], list[np.ndarray]]

    def means(self) -> pd.DataFrame:
        """Mean accuracy, with a row per number of words and a column per method."""
        methods, words = (self.scores.columns.unique(level) for level in ("method", "words"))
        # With sort=False, pandas 2.2 puts the numbers under the wrong labels.
        return self.scores.mean().unstack("method").reindex(index=words, columns=methods)

    def interval(self, method: str, words: int) -> Estimate:
        """Mean accuracy with its interval."""
        if len(self.truth) == 1:
            return share_interval(self.truth[0] == self.predicted[method, words][0])
        return corrected_interval(self.scores[method, words].to_numpy(), self.n_folds)

    def confusion(self, method: str, words: int) -> pd.DataFrame:
        """Over all folds, the share of each true class (row) given each label (column)."""
        truth, predicted = np.concatenate(self.truth), np.concatenate(self.predicted[method, words])
        shares = confusion_matrix(
            truth, predicted, labels=range(len(self.classes)), normalize="true"
        )
        return pd.DataFrame(shares, self.classes.rename("true"), self.classes.rename("predicted"))

    def __repr__(self) -> str:
        return self.means().round(3).to_string()


def accuracy_curve(
    texts: Iterable[str],
    labels: ArrayLike,
    sizes: Iterable[int] = (10, 100, 1000),
    methods: Method | Iterable[Method] | Mapping[str, Method] = "mi",
    model: Any = None,
    counter: Any = None,
    cv: Any = 5,
) -> Curve:
    """Cross-validate the pipeline counter, `SelectWords`, model, for each method and size.

    The vocabulary, the scores and the model are learnt from each fold's training rows alone. No
    text is tested after a copy of it was learnt: a copy has the same words, equally often.

    Parameters
    ----------
    sizes : list of int
        Numbers of words to keep. One larger than the vocabulary keeps it all.
    methods : a method, list or dict
        Methods of `SelectWords`, or a dict from a name to a method.
    model : classifier, optional
        By default, sublinear TF-IDF (unless the counter gives weights already) and a linear SVM.
    counter : WordCounter or a vectoriser from scikit-learn, optional
        Only its settings are used. A `WordCounter` is faster: each text is cut into words once.
    cv : int, list or splitter
        A number of folds, which keep copies together; or folds such as those from `folds` or
        `StratifiedKFold`, whose training rows then lose any copies of their test rows.

    Examples
    --------
    >>> texts = [f"{fruit}, {year}" for year in range(2020, 2025) for fruit in ["plum", "lime"]]
    >>> labels = ["red", "white"] * 5
    >>> accuracy_curve(texts, labels, sizes=[2]).interval("mi", 2)
    1.000 (1.000 to 1.000)
    """
    counter = WordCounter() if counter is None else counter
    if not isinstance(methods, Mapping):
        listed = [methods] if isinstance(methods, str) or callable(methods) else list(methods)
        methods = {getattr(method, "__name__", str(method)): method for method in listed}
        if len(methods) < len(set(listed)):
            raise ValueError("Two methods have the same name. Give a dict from names to methods.")
    sizes = list(dict.fromkeys(sizes if isinstance(sizes, Iterable) else [sizes]))
    for size in sizes or [0]:
        require_count("Each size", size)
    column = as_texts(texts)
    labelled = read_labels(labels, len(column), texts=texts)
    everything = WordCounter(language=getattr(counter, "language", None))
    counts = everything.fit_transform(column)
    splits = folds_without_leaks(cv, counts, labelled)
    codes, classes = labelled
    y = labelled.values()  # the model sees real labels, so that class_weight={"red": 2} works
    in_class_order = pd.Index(y[np.unique(codes, return_index=True)[1]])

    predicted: dict[tuple[str, int], list[np.ndarray]] = {
        (m, k): [] for m in methods for k in sizes
    }
    matrices = count_each_fold(counter, column, counts, everything.words_, splits)
    for (train, _), (training, testing) in zip(splits, matrices, strict=True):
        known = labelled.take(train)
        model = default_model(training) if model is None else model
        tally = Tally.of(training, known)
        for name, method in methods.items():
            best, _ = order_words(training, y[train], known, tally, method, max(sizes))
            for size in sizes:
                kept = np.sort(best[:size])
                guesses = clone(model).fit(training[:, kept], y[train]).predict(testing[:, kept])
                predicted[name, size].append(in_class_order.get_indexer(guesses))

    truth = [codes[test] for _, test in splits]
    scores = pd.DataFrame({key: map(accuracy_score, truth, p) for key, p in predicted.items()})
    baseline = [
        np.mean(codes[test] == np.bincount(codes[train]).argmax()) for train, test in splits
    ]
    return Curve(
        scores.rename_axis(index="fold", columns=["method", "words"]),
        pd.Series(baseline, name="baseline"),
        classes,
        max(2, round(len(codes) * len(splits) / sum(map(len, truth)))),
        truth,
        predicted,
    )
