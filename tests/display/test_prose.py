import pytest

import wordbits as wb
from wordbits.display import prose, recording
from wordbits.support.locations import ROOT


def test_a_false_claim_gives_a_student_a_note_and_an_author_an_error(tmp_path, monkeypatch):
    notes = []
    monkeypatch.setattr(prose, "display", notes.append)
    wb.claim(True, "oak wins")
    wb.claim(False, "lime wins")
    assert ["lime wins" in note.data for note in notes] == [True]
    monkeypatch.setenv(recording.VARIABLE, str(tmp_path))
    with pytest.raises(AssertionError, match="lime wins"):
        wb.claim(False, "lime wins")


def test_practice_mode_notes_a_false_claim_too(tmp_path, monkeypatch):
    notes = []
    monkeypatch.setattr(prose, "display", notes.append)
    monkeypatch.setenv(recording.VARIABLE, str(tmp_path))
    monkeypatch.setenv("WORDBITS_PRACTICE", "1")
    wb.claim(False, "lime wins")
    assert "lime wins" in notes[0].data


@pytest.mark.parametrize(
    ("environment", "advice"),
    [
        (".venv", ": python run.py models"),
        ("elsewhere", " in a cell: %pip install no_such_library"),
    ],
)
def test_a_missing_library_comes_with_instructions(capsys, monkeypatch, environment, advice):
    monkeypatch.setattr("sys.prefix", str(ROOT / environment))
    assert wb.installed("numpy")
    assert not wb.installed("numpy", "no_such_library")
    assert f"no_such_library. To install, run{advice}" in capsys.readouterr().out
