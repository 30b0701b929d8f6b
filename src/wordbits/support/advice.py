"""What to tell someone to do, which depends on how they installed the package."""

import sys
from pathlib import Path

from wordbits.support.locations import ROOT


class AdviceError(OSError):
    """Something is out of reach, and the message says what to do. A notebook shows only that."""

    def _render_traceback_(self) -> list[str]:
        return str(self).splitlines()


def has_run_py() -> bool:
    return Path(sys.prefix).resolve() == (ROOT / ".venv").resolve()


def how_to_get_models(*missing: str) -> str:
    if has_run_py():
        return "To install, run: python run.py models"
    packages = {"faiss": "faiss-cpu"}
    return (
        f"To install, run in a cell: %pip install {' '.join(packages.get(m, m) for m in missing)}"
    )


def how_to_practise() -> str:
    how = (
        "start with python run.py lab --practice"
        if has_run_py()
        else "run %env WORDBITS_PRACTICE=1 in a cell, or set that variable before you start"
    )
    return f"Or use practice mode, which needs no download and makes the documents up: {how}."
