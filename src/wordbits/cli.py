"""The `wordbits` command."""

import argparse
import json
import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from wordbits.support.locations import ROOT

BOOK_FILES = ["book", "third_party", "_config.yml", "_toc.yml", "LICENSE"]
SOLUTION = re.compile(r"<details>\s*<summary>Solution</summary>.*?</details>", re.DOTALL)


def book_files() -> Iterator[Path]:
    for name in BOOK_FILES:
        for path in [ROOT / name, *sorted((ROOT / name).rglob("*"))]:
            relative = path.relative_to(ROOT)
            for_students = path.suffix in (".ipynb", ".md") or name != "book"
            if path.is_file() and for_students and ".ipynb_checkpoints" not in relative.parts:
                yield relative


def without_solutions(content: bytes) -> bytes:
    notebook = json.loads(content)
    for cell in notebook["cells"]:
        cell["source"] = SOLUTION.sub("", "".join(cell["source"])).rstrip()
    notebook["cells"] = [cell for cell in notebook["cells"] if cell["source"]]
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode() + b"\n"


def copy(folder: Path, solutions: bool) -> None:
    copied, different = 0, []
    for name in book_files():
        content = (ROOT / name).read_bytes()
        if name.suffix == ".ipynb" and not solutions:
            content = without_solutions(content)
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        try:
            with (folder / name).open("xb") as file:  # "x" never replaces a file
                file.write(content)
            copied += 1
        except FileExistsError:
            if not (folder / name).is_file() or (folder / name).read_bytes() != content:
                different.append(name)
    print(f"Copied {copied} files to {folder}.")
    if different:
        print(
            "Your own versions of these are kept. To get a fresh one, rename yours and copy again."
        )
        print(*(f"  {name}" for name in different), sep="\n")
    print(f'Open the chapters with: jupyter lab "{folder / "book"}"')


def fetch(names: Sequence[str], full: bool, models: bool) -> None:
    from wordbits import datasets  # not at the top, which would slow `copy` down
    from wordbits.datasets.practice import practising

    if practising():
        raise ValueError("Practice mode downloads nothing. Unset WORDBITS_PRACTICE first.")
    failures = []
    for name in names or datasets.CORPORA:
        try:
            datasets.fetch(name, full)
            print(f"{name}: ready")
        except datasets.DataError as error:
            failures.append(f"{name}: {error}")
    if models:
        from wordbits.pretrained import GPT2, MINILM, load

        for model in (GPT2, MINILM):
            load(model)
            print(f"{model}: ready")
    if failures:
        sys.exit("\n\n".join(failures))
    print(f"The data folder is {datasets.data_folder()}")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="wordbits", description="Set up Which Words Matter?")
    commands = parser.add_subparsers(dest="command", required=True)
    copying = commands.add_parser("copy", help="copy the book to a folder; overwrites nothing")
    copying.add_argument("folder", metavar="DIR", type=Path)
    copying.add_argument("--no-solutions", action="store_true", help="leave the solutions out")
    fetching = commands.add_parser("fetch", help="download the corpora to the data folder")
    fetching.add_argument("corpora", nargs="*", help="by default, all of them")
    fetching.add_argument("--full", action="store_true", help="the whole corpora, not just samples")
    fetching.add_argument("--models", action="store_true", help="the pretrained models too")
    given = parser.parse_args(arguments)
    try:
        if given.command == "copy":
            copy(given.folder.expanduser(), solutions=not given.no_solutions)
        else:
            fetch(given.corpora, given.full, given.models)
    except (OSError, ValueError, ImportError) as error:
        sys.exit(f"wordbits {given.command}: {error}")
