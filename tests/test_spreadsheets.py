import csv
import io
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from wordbits.spreadsheets import as_cell, save_csv


def read_back(path):
    """Quoted cells come back as texts, and the others as numbers."""
    content = io.StringIO(path.read_bytes().decode("utf-8-sig"), newline="")
    return list(csv.reader(content, quoting=csv.QUOTE_NONNUMERIC))


def test_the_bytes_are_what_excel_expects(tmp_path):
    table = pd.DataFrame({"score": [0.5, -2.0], "n": [3, -4]}, pd.Index(["تیم", "酒"], name="word"))
    expected = '"word","score","n"\r\n"تیم",0.5,3\r\n"酒",-2.0,-4\r\n'
    assert save_csv(table, tmp_path / "a.csv").read_bytes() == b"\xef\xbb\xbf" + expected.encode()


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", "\r=1", "＝1"])
@pytest.mark.parametrize("dtype", ["str", object, "category"])
def test_no_cell_or_heading_is_a_formula(tmp_path, text, dtype):
    table = pd.DataFrame({text: [text]}, pd.Index([text], name=text), dtype=dtype)
    assert read_back(save_csv(table, tmp_path / "a.csv")) == [[f"'{text}"] * 2] * 2


def test_each_kind_of_value(tmp_path):
    values = [-1, np.float32(-0.5), None, np.nan, pd.NA, -np.inf, True, Path("=a"), "a=b", [1]]
    rows = read_back(save_csv(pd.Series(values, name=-7), tmp_path / "a.csv"))
    assert rows == [[c] for c in [-7, -1, -0.5, "", "", "", "'-inf", "True", "'=a", "a=b", "[1]"]]


def test_row_numbers_are_left_out_but_other_indexes_are_kept(tmp_path):
    table, path = pd.DataFrame({"n": [5, 6]}), tmp_path / "a.csv"
    assert read_back(save_csv(table, path)) == [["n"], [5], [6]]
    assert read_back(save_csv(pl.DataFrame({"n": [5, 6]}), path)) == [["n"], [5], [6]]
    assert read_back(save_csv(pd.Series([5, 6], [1998, 1999]), path))[1:] == [[1998, 5], [1999, 6]]
    assert read_back(save_csv(table.tail(1).rename_axis("rank"), path)) == [["rank", "n"], [1, 6]]
    assert read_back(save_csv(table.set_axis(["a", "b"]), path))[1:] == [["a", 5], ["b", 6]]


def test_headings_on_two_levels(tmp_path):
    table = pd.DataFrame({("=mi", "word"): ["oak"], ("=mi", "-bits"): [1]})
    rows = read_back(save_csv(table, tmp_path / "a.csv"))
    assert rows == [["'=mi", "'=mi"], ["word", "'-bits"], ["oak", 1]]


@given(st.text(st.sampled_from("=+-@ \t\n'a1ت")))
def test_a_text_gains_at_most_an_apostrophe(text):
    risky = text.lstrip().startswith(("=", "+", "-", "@"))
    assert as_cell(text) == "'" * risky + text


def test_commas_quotes_and_line_breaks_survive(tmp_path):
    texts = ['a,"b"', "c\r\nd", "e;f", "None"]
    rows = read_back(save_csv(pd.DataFrame({"text": texts}), tmp_path / "a.csv"))
    assert rows[1:] == [[text] for text in texts]


def test_a_failed_save_leaves_the_old_file(tmp_path):
    path = save_csv(pd.DataFrame({"text": ["old"]}), tmp_path / "a.csv")
    with pytest.raises(UnicodeError):
        save_csv(pd.DataFrame({"text": ["new", "\ud800"]}, dtype=object), path)
    assert read_back(path) == [["text"], ["old"]]
    assert list(tmp_path.iterdir()) == [path]


def test_mistakes_are_named(tmp_path):
    with pytest.raises(TypeError, match="DataFrame or Series, but got str"):
        save_csv("a.csv", pd.DataFrame())
    with pytest.raises(FileNotFoundError, match="no folder .*missing"):
        save_csv(pd.DataFrame({"n": [1]}), tmp_path / "missing" / "a.csv")
