"""Run chapters, and store their outputs and widget frames in the notebook files."""

import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode

from wordbits.course.handouts import outputs_digest
from wordbits.datasets.practice import practising
from wordbits.display import recording
from wordbits.display.live import WIDGET_VIEW
from wordbits.publishing import chapters, stamps
from wordbits.support.saving import atomically

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "file_extension": ".py", "pygments_lexer": "ipython3"},
}


def tidy(cell: NotebookNode) -> None:
    """Leave only what is the same on every run, and may be published."""
    tags = set(chapters.tags(cell))
    if chapters.CORPUS_TEXT in tags:
        tags.add(chapters.NOT_COMPARED)
        cell.outputs = []
    blank = {key: cell.metadata[key] for key in ["blank"] if key in cell.metadata}
    cell.metadata = blank | ({"tags": sorted(tags)} if tags else {})
    stamps.keep_blank(cell)
    if chapters.is_prose(cell) or "hide-input" in tags:
        cell.metadata["jupyter"] = {"source_hidden": True}
    for output in cell.get("outputs", []):
        output.get("data", {}).pop(WIDGET_VIEW, None)
        if output.get("name") == "stderr" or output.get("text", "").startswith("Skipped: "):
            raise RuntimeError(f"This cell:\n{cell.source}\n\nsaid:\n{output.text}")


def refresh(path: Path) -> None:
    """Run one chapter. Its file changes only if every cell, frame and claim succeeds."""
    if practising():
        raise RuntimeError("Practice results are never stored. Unset WORDBITS_PRACTICE.")
    notebook = chapters.read(path)
    notebook.cells = stamps.with_watcher(notebook.cells)
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
    )
    with TemporaryDirectory() as folder:
        client.execute(cwd=path.parent, env=chapters.kernel_environment(Path(folder)))
        records = recording.load_all(Path(folder))
    for output, record in zip(chapters.explorer_outputs(notebook), records, strict=True):
        output.metadata.wordbits.update(record, frames=recording.pack(record["frames"]))
    for number, cell in enumerate(notebook.cells):
        tidy(cell)
        cell.id = f"cell-{number}"
    notebook.metadata = nbformat.from_dict(METADATA | {"refreshed": outputs_digest(notebook)})
    with atomically(path) as draft:
        nbformat.write(notebook, draft)


if __name__ == "__main__":
    for chapter in [Path(name) for name in sys.argv[1:]] or chapters.chapter_paths():
        started = time.perf_counter()
        refresh(chapter)
        print(f"{chapter}: {time.perf_counter() - started:.0f} s")
