import nbformat
import pytest

from wordbits.cli import main
from wordbits.publishing import chapters
from wordbits.support.locations import ROOT

CHAPTER = "book/information/04-mutual-information.ipynb"


def test_copy_gives_every_chapter_and_never_overwrites(tmp_path, capsys):
    main(["copy", str(tmp_path)])
    copied = [path.name for path in chapters.chapter_paths(tmp_path)]
    assert copied == [path.name for path in chapters.chapter_paths(ROOT)]
    (tmp_path / CHAPTER).write_text("my work")
    (tmp_path / "book/welcome.ipynb").unlink()
    capsys.readouterr()
    main(["copy", str(tmp_path)])
    said = capsys.readouterr().out
    assert (tmp_path / CHAPTER).read_text() == "my work"
    assert (tmp_path / "book/welcome.ipynb").exists()
    assert "Copied 1 " in said and said.count(".ipynb") == said.count("04-mutual-information") == 1


def test_no_solutions_removes_them_and_nothing_else(tmp_path):
    main(["copy", str(tmp_path), "--no-solutions"])
    for path in chapters.chapter_paths(tmp_path):
        notebook, original = chapters.read(path), chapters.read(ROOT / path.relative_to(tmp_path))
        nbformat.validate(notebook)
        assert "<summary>Solution" not in path.read_text(encoding="utf-8")
        assert chapters.code_cells(notebook) == chapters.code_cells(original)
        before_solutions = [cell.source.split("<details>")[0].rstrip() for cell in original.cells]
        assert [cell.source for cell in notebook.cells] == list(filter(None, before_solutions))


def test_a_file_in_the_folders_place_is_named(tmp_path):
    (tmp_path / "notes").write_text("mine")
    with pytest.raises(SystemExit, match="notes"):
        main(["copy", str(tmp_path / "notes")])
    assert (tmp_path / "notes").read_text() == "mine"


def test_fetch_names_an_unknown_corpus():
    with pytest.raises(SystemExit, match="no corpus called 'beer'"):
        main(["fetch", "beer"])


def test_fetch_reports_a_damaged_file(data_folder):
    (data_folder / "wine").mkdir(parents=True)
    (data_folder / "wine/sample.csv").write_text("nonsense")
    with pytest.raises(SystemExit, match="sample.csv is damaged"):
        main(["fetch", "wine"])


@pytest.mark.corpus("wine")
@pytest.mark.corpus("hamshahri")
@pytest.mark.corpus("restaurants")
@pytest.mark.corpus("sib200")
def test_fetch_checks_a_filled_folder_without_the_network(capsys):
    main(["fetch"])
    assert capsys.readouterr().out.count(": ready") == 4
