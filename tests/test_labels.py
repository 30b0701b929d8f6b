"""Every function reads its labels by the same rules."""

import numpy as np
import pandas as pd
import polars as pl
import pytest
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

import wordbits as wb
from wordbits.report import Report

TEXTS = [f"{word} {n}" for n in range(15) for word in ["oak", "lime"]]
LABELS = ["red", "white"] * 15
X = pd.DataFrame({"oak": [1, 0] * 15})
TAKE_LABELS = {
    "rank_words": lambda labels: wb.rank_words(TEXTS, labels),
    "accuracy_curve": lambda labels: wb.accuracy_curve(TEXTS, labels),
    "folds": wb.folds,
    "mutual_information": lambda labels: wb.mutual_information(X, labels),
    "SelectWords": lambda labels: wb.SelectWords().fit(X, labels),
    "Report": lambda labels: Report(pd.DataFrame({"text": TEXTS, "label": list(labels)})),
}
MEASURED = np.random.default_rng(0).random(30)
NOT_CLASSES = [
    (MEASURED, "measurements.*pd.qcut"),
    ([f"{number:.3f}" for number in MEASURED], "measurements"),
    (range(30), "measurements or names"),
    (TEXTS, "right column"),
    ([["red", "dry"], ["white"]] * 15, "several values"),
    (pl.Series([["red", "dry"], ["white"]] * 15).to_list(), "several values"),
    ([1, "1"] * 15, "both 1 and the text '1'"),
    ([2.0, "2"] * 15, "both 2.0 and the text '2'"),
    ([True, "True"] * 15, "both True and the text 'True'"),
    (["red", None] * 15, "missing"),
    (["red"] * 30, "two or more classes"),
]


@pytest.mark.parametrize("function", TAKE_LABELS)
@pytest.mark.parametrize(("labels", "message"), NOT_CLASSES)
def test_what_is_not_a_class_is_refused(function, labels, message):
    with pytest.raises((TypeError, ValueError), match=message):
        TAKE_LABELS[function](labels)


def test_a_rounded_measurement_is_refused_but_half_stars_are_a_scale():
    many = np.eye(3).repeat(100, axis=0)
    with pytest.raises(ValueError, match="50 different labels"):
        wb.mutual_information(many, np.arange(300) % 50 / 10)
    assert wb.mutual_information(many, np.arange(300) % 10 / 2) == pytest.approx([0, 0, 0])


def test_a_categorical_is_taken_at_its_word():
    assert wb.mutual_information(X, pd.Categorical(MEASURED)) == pytest.approx([1])


def test_too_many_classes_or_counts_are_refused(monkeypatch):
    with pytest.raises(ValueError, match="2,001 different labels, and the limit is 2,000"):
        wb.rank_words(["oak"] * 6003, np.arange(6003) // 3)
    monkeypatch.setattr("wordbits.tally.MAX_COUNTS", 30)
    with pytest.raises(ValueError, match="2 classes times 17 words"):
        wb.rank_words(TEXTS, LABELS)


PAIR_ROWS = {
    "rank_words": lambda table, labels: wb.rank_words(table["text"], labels),
    "accuracy_curve": lambda table, labels: wb.accuracy_curve(table["text"], labels),
    "chi_squared": lambda table, labels: wb.chi_squared(table[["oak"]], labels),
    "SelectWords": lambda table, labels: wb.SelectWords().fit(table[["oak"]], labels),
    "pipeline": lambda table, labels: make_pipeline(wb.WordCounter(), MultinomialNB()).fit(
        table["text"], labels
    ),
    "bootstrap": lambda table, labels: wb.bootstrap_interval(np.dot, table["oak"], labels == "red"),
}


@pytest.mark.parametrize("function", PAIR_ROWS)
def test_indexes_that_disagree_are_refused(function):
    table = X.assign(text=TEXTS, label=LABELS)
    for rows, labels in [(table, table["label"][::-1]), (table.drop(3), table["label"].drop(8))]:
        with pytest.raises(ValueError, match="not in the same order"):
            PAIR_ROWS[function](rows, labels)


def test_labels_with_no_index_of_their_own_go_by_position():
    texts = pd.Series(TEXTS, np.arange(30) * 2)
    for labels in [pd.Series(LABELS), pl.Series(LABELS), iter(LABELS)]:
        assert wb.rank_words(texts, labels).loc["oak", "score"] == 1
    assert wb.rank_words(pl.Series(TEXTS), pd.Series(LABELS, range(29, -1, -1)))["score"].max() == 1


def test_a_set_has_no_order_to_pair_by():
    for texts, labels in [(set(TEXTS), LABELS), (["oak", "lime"], {"red", "white"})]:
        with pytest.raises(TypeError, match="no order"):
            wb.rank_words(texts, labels)
