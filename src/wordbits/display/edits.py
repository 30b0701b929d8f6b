"""Keep a chapter running, and truthful, after a student has changed it.

A cell that is not the book's is an edit, and so casts doubt on the names that it writes. Doubt
spreads to whatever is computed from those. A paragraph or figure that rests on them gets a mark.
"""

import re
from contextlib import suppress
from dataclasses import dataclass
from types import ModuleType
from typing import Any

import matplotlib.pyplot as plt
from IPython.core.getipython import get_ipython
from IPython.display import display

from wordbits.datasets.practice import practising
from wordbits.display import recording
from wordbits.display.cells import Names, fingerprint, names_in
from wordbits.display.prose import literal, say
from wordbits.support.advice import AdviceError

# In the list of a chapter's cells, one of these follows each fingerprint.
CODE, FIGURE, PARAGRAPH, CLAIMS, SUMMARY = "-fpcs"
MADE_UP, ABOVE = "the practice documents", "a cell above that was changed or not run"
USES_A_CORPUS = re.compile(r"wb\.datasets\.(?!table|data_folder)|practising\(")
MARK = "⚠ *{} written for the book's own results. Yours depend on {}, so check it.*"
NOT_COMPUTED = (
    "⚠ *This {} was written for the book's own results, and cannot be {} from yours ({}).*"
)
Causes = frozenset[str]


@dataclass
class Run:
    """One run of one cell. `kind` is None if the cell is not the book's."""

    fingerprint: str
    kind: str | None
    names: Names
    causes: Causes
    excused: bool = False


class Watcher:
    """Follows the cells as a kernel runs them."""

    def __init__(self, shell: Any) -> None:
        self.shell = shell
        self.kinds: dict[str, str] = {}
        self.doubts: dict[str, Causes] = {}
        self.calls_on: dict[str, set[str]] = {}
        self.latest: dict[str, Run] = {}
        self.running: Run | None = None

    def doubts_about(self, names: set[str]) -> Causes:
        """A function is in doubt if any name that it reads is."""
        while more := set().union(*(self.calls_on.get(name, ()) for name in names)) - names:
            names = names | more
        return Causes().union(*(self.doubts.get(name, ()) for name in names))

    def doubts_above(self, paragraph: str) -> Causes:
        """A paragraph speaks of the cells since the last one, and a summary of them all."""
        above = list(self.kinds)[: list(self.kinds).index(paragraph)]
        ran = {run.fingerprint: run.causes for run in self.latest.values()}
        causes = Causes()
        for distance, cell in enumerate(reversed(above)):
            is_last = self.kinds[cell] == self.kinds[paragraph] == PARAGRAPH
            if distance == 0 or not is_last:
                causes |= ran.get(cell, {ABOVE})
            if is_last:
                break
        return causes

    def begin(self, source: str, count: int, cell_id: str | None = None) -> None:
        self.running = None
        with suppress(SyntaxError):  # the kernel reports it
            cell, names = fingerprint(source), names_in(source)
            kind, causes = self.kinds.get(cell), self.doubts_about(names.read)
            if kind is None:
                causes |= {f"your cell [{count}]"}
            if kind in (PARAGRAPH, SUMMARY):
                causes |= self.doubts_above(cell)
            if practising() and USES_A_CORPUS.search(source):
                causes |= {MADE_UP}
            # Not every front end says which cell this is.
            self.running = self.latest[cell_id or cell] = Run(cell, kind, names, causes)

    def record(self, run: Run) -> None:
        for name in run.names.written:
            value = self.shell.user_ns.get(name)
            if not isinstance(value, ModuleType):
                self.doubts[name] = run.causes
                self.calls_on[name] = run.names.later if callable(value) else set()

    def before_cell(self, info: Any) -> None:
        source = self.shell.transform_cell(info.raw_cell)
        self.begin(source, len(self.shell.user_ns["In"]), getattr(info, "cell_id", None))

    def on_error(self, shell: Any, *error: Any, tb_offset: int | None = None) -> None:
        """A student's own mistake gets its traceback. One of the book's cells gets one line."""
        run, problem = self.running, error[1]
        is_text = run and run.kind in (PARAGRAPH, CLAIMS, SUMMARY)
        if not (run and run.kind and (is_text or run.causes)) or isinstance(problem, AdviceError):
            return shell.showtraceback(error, tb_offset=tb_offset)
        run.excused = True
        plt.close("all")  # or half a figure would be shown
        words = ("paragraph", "computed") if is_text else ("cell", "run")
        reason = literal(f"{type(problem).__name__}: {problem}"[:120])
        return display(say(NOT_COMPUTED.format(*words, reason)))

    def after_cell(self, result: Any) -> None:
        run, self.running = self.running, None
        if run is None:
            return
        self.record(run)
        if run.excused:
            result.error_in_exec = None  # so that Run All goes on
        elif run.causes and run.kind in (FIGURE, PARAGRAPH, SUMMARY) and result.success:
            what = "The figure's title was" if run.kind == FIGURE else "The text above was"
            known = sorted(run.causes - {ABOVE}) or [ABOVE]
            display(say(MARK.format(what, literal(" and ".join(known[:3])))))


def watch_edits(cells: str) -> None:
    """From now on, mark the text that a change to this chapter may have made untrue.

    One of the book's cells that can no longer run says so in one line, and the run goes on.
    `python run.py refresh` writes this call, with a fingerprint of each of the book's cells.
    """
    shell = get_ipython()
    if shell is None or recording.folder():
        return
    kinds = {entry[:-1]: entry[-1] for entry in cells.split()}
    if watcher := getattr(shell, "wordbits_watcher", None):
        watcher.kinds = kinds
        return
    watcher = Watcher(shell)
    watcher.kinds = kinds
    for count, source in enumerate(shell.user_ns["In"][:-1]):
        watcher.begin(source, count)
        if watcher.running:
            watcher.record(watcher.running)
    watcher.running = None
    shell.wordbits_watcher = watcher  # type: ignore[attr-defined]
    shell.events.register("pre_run_cell", watcher.before_cell)
    shell.events.register("post_run_cell", watcher.after_cell)
    shell.set_custom_exc(
        (Exception,), lambda *error, **options: watcher.on_error(*error, **options)
    )
