import pytest
from IPython.core.interactiveshell import InteractiveShell

from wordbits.display import edits
from wordbits.display.cells import fingerprint, names_in
from wordbits.support.advice import AdviceError

BOOK = {
    "sizes = [1, 2]": edits.CODE,
    "def last():\n    return sizes[1]": edits.CODE,
    "other = 5": edits.CODE,
    "first = other": edits.PARAGRAPH,
    "second = last()": edits.PARAGRAPH,
}


@pytest.fixture
def run(monkeypatch):
    """Run some cells in a shell. Gives whether all succeeded, and the notes that were shown."""
    shell, notes = InteractiveShell(), []
    monkeypatch.setattr(edits, "get_ipython", lambda: shell)
    monkeypatch.setattr(edits, "display", lambda note: notes.append(note.data))
    edits.watch_edits(" ".join(fingerprint(cell) + kind for cell, kind in BOOK.items()))

    def run(*cells, cell_id=None):
        notes.clear()
        results = [shell.run_cell(cell, store_history=True, cell_id=cell_id) for cell in cells]
        return all(result.success for result in results), list(notes)

    assert run(*BOOK) == (True, [])
    run.shell = shell
    return run


@pytest.mark.parametrize("edit", ["sizes = [1, 3]", "sizes[1] = 3", "sizes.append(3)"])
def test_doubt_follows_a_name_through_a_function_until_the_edit_is_undone(run, edit):
    assert run(edit, "first = other") == (True, [])
    (note,) = run("second = last()")[1]
    assert "written for the book's own results" in note and "your cell &#91;6&#93;" in note
    assert run("sizes = [1, 2]", "second = last()") == (True, [])


def test_changing_a_cell_that_only_shows_something_marks_the_next_paragraph(run):
    run.shell.wordbits_watcher.latest.clear()
    for number, cell in enumerate(BOOK):
        run(cell, cell_id=str(number))
    run("print(6)", cell_id="2")
    assert "a cell above" in run("first = other", cell_id="3")[1][0]


def test_only_the_books_cells_are_excused(run):
    succeeded, (note,) = run("sizes = [1]", "second = last()")
    assert succeeded and "cannot be computed" in note and "IndexError" in note
    assert run("last()") == (False, [])


def test_advice_is_never_excused(run):
    run.shell.user_ns["AdviceError"] = AdviceError
    assert run("def last():\n    raise AdviceError('Plug it in')", "second = last()") == (False, [])


def test_a_fingerprint_ignores_layout_and_is_the_same_in_every_python():
    assert (
        fingerprint("x=f'{y:.1f}'  # note") == fingerprint('x = (\n    f"{y:.1f}"\n)') == "157673"
    )
    assert (
        len({fingerprint(code) for code in ["x = 1", "x = 1.0", "x = '1'", "y = 1", "x = -1"]}) == 5
    )


def test_a_name_that_is_set_before_it_is_read_is_not_read():
    names = names_in("import numpy as np\nax = np.eye(n)\nax.sort()\n[k * m for k in ax]")
    assert (names.read, names.written) == ({"n", "m"}, {"ax"})
