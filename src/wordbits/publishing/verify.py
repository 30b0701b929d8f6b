"""Run a chapter under nbval, then its printed solutions, and compare its frames with those stored."""

import re
import subprocess
import sys
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
import numpy as np
from nbformat import NotebookNode

from wordbits import pretrained
from wordbits.datasets import CORPORA, is_present
from wordbits.display import recording
from wordbits.publishing import chapters

# Pixels differ between machines. A picture's alt text and the numbers beside it are compared.
PIXELS = r"base64,(?:[A-Za-z0-9+/=]|%0A|%2B)+"
SANITISER = f"[pixels]\nregex: {PIXELS}\nreplace: PIXELS\n"
GEOMETRY = re.compile(r" (?:d|x|y|width|height|transform)=%22.*?%22")
NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
SVG_ID = re.compile(r"(?:%23|id=%22)(?:[mph]|image)[0-9a-f]{10}")
POINTS_TOLERATED = 0.5


def mentioned(pattern: str, notebook: NotebookNode) -> list[str]:
    return re.findall(pattern, "\n".join(cell.source for cell in chapters.code_cells(notebook)))


def corpora_of(notebook: NotebookNode) -> list[str]:
    return sorted(set(mentioned(r"wb\.datasets\.(\w+)", notebook)) & set(CORPORA))


def missing_corpora(notebook: NotebookNode) -> list[str]:
    return [name for name in corpora_of(notebook) if not is_present(name)]


def missing_libraries(notebook: NotebookNode) -> list[str]:
    names = re.findall(r"\w+", " ".join(mentioned(r"wb\.installed\((.*?)\)", notebook)))
    return sorted({name for name in names if find_spec(name) is None})


def missing_models(notebook: NotebookNode) -> list[str]:
    """The pretrained models that the chapter names and that have not been downloaded."""
    names = {getattr(pretrained, name) for name in mentioned(r"available\(([A-Z\d]+)\)", notebook)}
    if not names or not find_spec("huggingface_hub"):
        return sorted(names)
    from huggingface_hub import try_to_load_from_cache

    weights = partial(try_to_load_from_cache, filename="model.safetensors")
    return sorted(name for name in names if not weights(name, revision=pretrained.REVISIONS[name]))


def solution_cells(notebook: NotebookNode) -> list[NotebookNode]:
    """Each printed solution as a cell that fails unless the checker accepts it."""
    cells = []
    for cell in filter(chapters.is_solution, notebook.cells):
        for code in re.findall(r"```python\n(.*?)```", cell.source, re.DOTALL):
            source = re.sub(r"(?ms)^(wb\.check\(.*\))", r"assert (verdict := \1), verdict", code)
            cells.append(
                nbformat.v4.new_code_cell(source, metadata={"tags": [chapters.NOT_COMPARED]})
            )
    return cells


def same_frame(stored: str, computed: str) -> bool:
    """Text must be equal. Lines in a picture may move by less than the eye can see."""
    frames = [SVG_ID.sub("", re.sub(PIXELS, "", frame)) for frame in (stored, computed)]
    if GEOMETRY.sub("", frames[0]) != GEOMETRY.sub("", frames[1]):
        return False
    old, new = (np.array(NUMBER.findall(" ".join(GEOMETRY.findall(f))), float) for f in frames)
    return old.shape == new.shape and np.allclose(old, new, rtol=0, atol=POINTS_TOLERATED)


def compare_frames(notebook: NotebookNode, records: list[dict]) -> None:
    cells = chapters.code_cells(notebook)
    widgets = [(c, o) for c in cells for o in c.outputs if chapters.kind_of(o) == "explorer"]
    for (cell, output), record in zip(widgets, records, strict=True):
        stored = output.metadata.wordbits
        if stored.controls != record["controls"]:
            raise AssertionError(f"The stored controls are stale in:\n{cell.source}")
        pairs = zip(recording.unpack(stored.frames), record["frames"], strict=True)
        stale = [number for number, pair in enumerate(pairs) if not same_frame(*pair)]
        if stale and chapters.NOT_COMPARED not in chapters.tags(cell):
            raise AssertionError(f"Stored frames {stale} are stale in:\n{cell.source}")


def verify(path: Path, strict: bool = True, practice: bool = False) -> None:
    """Raise AssertionError if anything fails. Outputs and frames are compared only if strict."""
    notebook = chapters.read(path)
    notebook.cells += solution_cells(notebook)
    with TemporaryDirectory() as name:
        folder = Path(name)
        nbformat.write(notebook, folder / path.name)
        (folder / "sanitise.cfg").write_text(SANITISER)
        (folder / "frames").mkdir()
        environment = chapters.kernel_environment(folder / "frames")
        environment |= {"WORDBITS_PRACTICE": str(int(practice)), "HF_HUB_OFFLINE": "1"}
        command = [sys.executable, "-m", "pytest", "-xq", "--color=no", "--nbval-current-env"]
        command += ["--nbval" if strict else "--nbval-lax", "--nbval-sanitize-with=sanitise.cfg"]
        run = subprocess.run(
            [*command, path.name],
            cwd=folder,
            env=environment,
            capture_output=True,
            encoding="utf-8",
        )
        if run.returncode:
            raise AssertionError(f"{path.name} failed under nbval:\n{run.stdout}{run.stderr}")
        if strict:
            compare_frames(notebook, recording.load_all(folder / "frames"))
