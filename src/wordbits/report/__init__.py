"""The checks to make on any labelled texts, in the order in which to make them."""

from collections.abc import Iterable
from itertools import count
from pathlib import Path

import numpy as np
import pandas as pd

from wordbits.counts import WordCounter
from wordbits.evaluation import Curve, accuracy_curve, same_words
from wordbits.report.fates import FOLDS, fates
from wordbits.selection import rank_words
from wordbits.spreadsheets import save_csv
from wordbits.support.columns import as_table
from wordbits.support.labels import read_labels
from wordbits.text.tokens import tokenize

SIZES = [1, 3, 10, 30, 100, 300, 1000]
MAX_CLASSES = 50
MAX_EVALUATED = 10_000
# A suspect is in this share of one class's texts, and this many times rarer in the others.
SUSPECT_SHARE, SUSPECT_RATIO = 0.2, 20


class Report:
    """Class sizes, duplicates, ranked words, suspects and accuracy, for a table from `read_corpus`.

    Attributes
    ----------
    rows : the corpus, and each row's "fate": used, copies, disputed, no words, or too few
    used : the rows that everything else is computed from. No two have the same words.

    Examples
    --------
    >>> texts, labels = ["Dark plum", "dark plum!", "Lime"], ["red", "red", "white"]
    >>> Report(pd.DataFrame({"text": texts, "label": labels})).sizes()
           rows  copies  used
    class
    red       2       1     1
    white     1       0     1
    """

    def __init__(self, corpus: pd.DataFrame, language: str | None = None) -> None:
        corpus = as_table(corpus)
        if not {"text", "label"} <= set(corpus.columns):
            raise ValueError(
                f'The table needs the columns "text" and "label", but has {list(corpus.columns)}. '
                'Rename two: table.rename(columns={"review": "text", "stars": "label"}).'
            )
        codes, classes = read_labels(corpus["label"], most=MAX_CLASSES)
        # pandas would keep an interval or a category in types that group and compare differently.
        classes = classes.astype(object) if isinstance(classes, pd.IntervalIndex) else classes
        corpus = corpus[["text"]].reset_index(drop=True).assign(label=classes[codes])
        self.language = language
        self._groups = same_words(WordCounter(language=language).fit_transform(corpus["text"]))
        self.rows = corpus.assign(fate=fates(corpus.assign(group=self._groups)))
        self.used = corpus[self.rows["fate"] == "used"]
        if len(names := self.used["label"].unique().tolist()) < 2:
            raise ValueError(
                f"Ranking words takes two or more classes, but the texts have only {names}, once "
                "disputed and wordless ones are set aside."
            )
        self._rankings: dict[str, pd.DataFrame] = {}
        self._curves: dict[tuple[str, frozenset[str]], Curve] = {}

    def sizes(self) -> pd.DataFrame:
        """For each class, its rows, those set aside for each reason, and those used."""
        table = pd.crosstab(self.rows["label"], self.rows["fate"])
        table = table.filter(["copies", "disputed", "no words", "too few", "used"])
        table.insert(0, "rows", table.sum(axis=1))
        table = table.sort_values("rows", ascending=False, kind="stable")
        return table.rename_axis(index="class", columns=None)

    def repeated(self) -> pd.DataFrame:
        """The texts that occur more than once: those whose labels disagree, then the commonest."""
        rows = self.rows.assign(group=self._groups)
        rows = rows[rows.duplicated("group", keep=False) & (rows["fate"] != "no words")]
        table = rows.groupby("group").agg(text=("text", "first"), times=("text", "size"))
        labels = rows.drop_duplicates(["group", "label"]).groupby("group")["label"]
        table["labels"] = labels.agg(lambda names: ", ".join(sorted(map(str, names))))
        order = np.lexsort([-table["times"], -labels.size()])
        return table.iloc[order].reset_index(drop=True)

    def ranking(self, method: str = "mi") -> pd.DataFrame:
        """Every word, best first, as from `rank_words`."""
        if method not in self._rankings:
            texts, labels = self.used["text"], self.used["label"].astype("category")
            self._rankings[method] = rank_words(texts, labels, method, language=self.language)
        return self._rankings[method]

    def suspects(self) -> pd.DataFrame:
        """Words that name their class, or are common in it and all but absent elsewhere."""
        ranking = self.ranking().dropna(subset="favours")
        found = []
        for name, size in self.used["label"].value_counts().items():
            words = ranking[ranking["favours"] == name]
            inside = words[f"in {name}"]
            share, elsewhere = (
                inside / size,
                (words["documents"] - inside) / (len(self.used) - size),
            )
            named = words.index.isin(tokenize(str(name), self.language)) & (share >= 2 * elsewhere)
            one_sided = (share >= SUSPECT_SHARE) & (share >= SUSPECT_RATIO * elsewhere)
            why = np.where(named, "names the class", "one-sided")
            table = pd.DataFrame(
                {"class": name, "share": share, "elsewhere": elsewhere, "why": why}
            )
            found.append(table[(named & (inside >= 2)) | (one_sided & (inside >= FOLDS))])
        return pd.concat(found).sort_values("share", ascending=False, kind="stable")

    def evaluated(self) -> pd.DataFrame:
        """The rows to cross-validate: all, or a sample of each class if that would be slow."""
        if len(self.used) <= MAX_EVALUATED:
            return self.used
        rows = self.used.sample(frac=1, random_state=0)
        classes = rows.groupby("label")
        quota = classes["text"].transform("size") * MAX_EVALUATED // len(rows)
        return rows[classes.cumcount() < quota.clip(lower=FOLDS)]

    def curve(self, method: str = "mi", without: Iterable[str] = ()) -> Curve:
        """Cross-validated accuracy against the number of words, never using those in `without`."""
        words = frozenset([without] if isinstance(without, str) else without)
        if (method, words) not in self._curves:
            rows = self.evaluated()
            counter = WordCounter(stop_words=sorted(words), language=self.language)
            self._curves[method, words] = accuracy_curve(
                rows["text"],
                rows["label"].astype("category"),
                SIZES,
                method,
                counter=counter,
                cv=FOLDS,
            )
        return self._curves[method, words]

    def save(self, name: str | Path, method: str = "mi") -> Path:
        """Write the ranking to NAME-words.csv, or to NAME-2-words.csv if that exists, and so on."""
        stems = (f"{name}-{number}" if number > 1 else name for number in count(1))
        paths = (Path(f"{stem}-words.csv").expanduser() for stem in stems)
        return save_csv(self.ranking(method), next(path for path in paths if not path.exists()))
