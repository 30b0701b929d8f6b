"""Rebuild Colab's libraries, install the package as the teaching guide says, and run chapters.

Usage, with Colab's version of Python: python3.13 tests/machines/colab.py [CHAPTER...]
A chapter is the start of its file's name, such as 04. By default, all are run.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[2]
VERSIONS = Path(__file__).with_suffix(".txt")


def rebuild_and_run(folder: Path, chapters: list[str]) -> int:
    venv.create(folder, with_pip=True)
    python = folder / ("Scripts" if os.name == "nt" else "bin") / "python"

    def pip(*arguments: str | Path) -> set[str]:
        command = [python, "-m", "pip", "--disable-pip-version-check", *arguments]
        return set(subprocess.check_output(command, text=True).splitlines())

    pip("install", "--no-compile", "-r", VERSIONS, "nbval")
    before = pip("freeze")
    pip("install", ROOT)
    if replaced := before - pip("freeze"):
        sys.exit(f"Installing replaced Colab's own {', '.join(sorted(replaced))}.")
    print("Installing replaced none of Colab's libraries.", flush=True)
    return subprocess.call([python, __file__, "--inside", *chapters])


def run_chapters(wanted: list[str]) -> bool:
    """Whether any fails. Claims and solutions must hold, but tables print differently there."""
    from wordbits.publishing import chapters, verify

    paths = chapters.chapter_paths(ROOT)
    chosen = [path for path in paths if path.name.startswith(tuple(wanted) or "")]
    failed = not chosen
    for path in chosen:
        practice = bool(verify.missing_corpora(chapters.read(path)))
        try:
            verify.verify(path, strict=False, practice=practice)
            print(f"{path.stem}: runs{' in practice mode' * practice}", flush=True)
        except AssertionError as error:
            print(error, flush=True)
            failed = True
    return failed


if __name__ == "__main__":
    if sys.argv[1:2] == ["--inside"]:
        sys.exit(run_chapters(sys.argv[2:]))
    if sys.version_info[:2] != (3, 13):
        sys.exit("Run this with Python 3.13, which Colab has.")
    with TemporaryDirectory() as name:
        sys.exit(rebuild_and_run(Path(name), sys.argv[1:]))
