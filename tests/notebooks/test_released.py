"""Students hold copies of released chapters, which must still run on today's package."""

import html
import os
import re
import shutil
import subprocess
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from wordbits.publishing import chapters, verify

ROOT = Path(__file__).parents[2]
RELEASE = "420c7b2"
# What they say that a changed default has made untrue. CHANGELOG.md gives each reason.
OUTDATED = {
    "05-choosing-words": {"'apple' favours sparkling wine", "'red' favours rosé"},
    "09-persian-news": {"averaged MI's best arts word is mostly in sport articles"},
}


def git(*arguments):
    if not shutil.which("git"):
        return ""
    command = ["git", "-C", ROOT, *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8").stdout


RELEASED = re.findall(r"(?m)^.*\.ipynb$", git("ls-tree", "-r", "--name-only", RELEASE, "book"))
NO_HISTORY = pytest.param("", marks=pytest.mark.skip(f"needs a git clone that has {RELEASE}"))


@pytest.mark.parametrize("name", RELEASED or [NO_HISTORY], ids=lambda name: Path(name).stem)
def test_a_released_chapter_and_its_solutions_run(name, tmp_path):
    notebook = nbformat.reads(git("show", f"{RELEASE}:{name}"), as_version=4)
    notebook.cells += verify.solution_cells(notebook)
    practice = bool(verify.missing_corpora(notebook))
    environment = os.environ | chapters.QUIET_AND_REPEATABLE
    environment |= {"WORDBITS_PRACTICE": str(int(practice)), "HF_HUB_OFFLINE": "1"}
    NotebookClient(notebook, kernel_name="python3").execute(cwd=tmp_path, env=environment)
    outputs = [output for cell in chapters.code_cells(notebook) for output in cell.outputs]
    said = html.unescape(" ".join(o.get("data", {}).get("text/markdown", "") for o in outputs))
    lapsed = set(re.findall(r"The text says that (.*?)\. In this run", said))
    assert practice or lapsed == OUTDATED.get(Path(name).stem, set())
