"""A folder for each class, with a file for each text."""

import re
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path, PurePosixPath

from wordbits.files.decoding import as_utf8
from wordbits.files.limits import MAX_FILES, require_size, require_within
from wordbits.files.messages import counted, some
from wordbits.files.sheet import Sheet

SYSTEM_FILES = re.compile(r"(?i)(^|/)(\.|__MACOSX/|Thumbs\.db$|desktop\.ini$)")
TEXT_SUFFIX = re.compile(r"(?i)(\.txt|\.text|\.md|\.\d+)?")


def sizes_in(folder: Path) -> dict[str, int]:
    """The size of each file under a folder, by relative path."""
    sizes, waiting, seen = {}, [folder], 0
    while waiting:
        for path in waiting.pop().iterdir():
            require_within(seen := seen + 1, MAX_FILES, "files")
            if SYSTEM_FILES.search(path.name):
                continue
            if path.is_dir():
                waiting.append(path)
            else:
                sizes[path.relative_to(folder).as_posix()] = path.stat().st_size
    return sizes


def class_folders(names: Iterable[str]) -> dict[PurePosixPath, list[str]]:
    """The folders that hold text files, and the names of those."""
    folders: dict[PurePosixPath, list[str]] = {}
    for name in sorted(names):
        if (path := PurePosixPath(name)).parent.name and TEXT_SUFFIX.fullmatch(path.suffix):
            folders.setdefault(path.parent, []).append(name)
    # A README may lie beside the classes, inside the folder that was zipped.
    top = min(folders, default=PurePosixPath())
    if len(folders) > 2 and all(folder.is_relative_to(top) for folder in folders):
        del folders[top]
    return folders


def read_folders(
    sizes: Mapping[str, int], read: Callable[[str], bytes], encoding: str | None
) -> Sheet:
    """Read the files of a folder or an archive, given their sizes and a way to get their bytes."""
    require_within(len(sizes), MAX_FILES, "files")
    folders = class_folders(sizes)
    if not folders:
        raise ValueError(
            "Expected a folder for each class, with a .txt file for each text. "
            f"Found: {some(sorted(sizes)) or 'nothing'}."
        )
    if len({folder.parent for folder in folders}) > 1:
        raise ValueError(
            f"The texts are in folders within folders ({some(sorted(folders))}), so their classes "
            "are unclear. Give the one folder whose own folders are the classes."
        )
    labels = {name: folder.name for folder, names in folders.items() for name in names}
    require_size(sum(sizes[name] for name in labels))

    rows, guesses = {}, []
    for name, label in labels.items():
        try:
            text, guess = as_utf8(read(name), encoding)
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from None
        rows[name] = [text, label]
        guesses += [f"{name}: {note}" for note in guess]
    notes = guesses[:3]
    if guesses[3:]:
        notes.append(f"Guessed the encoding of {counted(len(guesses) - 3, 'other file')} too.")
    if others := sorted(sizes.keys() - rows.keys()):
        notes.append(f"Skipped what is not a text file in a class's folder: {some(others)}.")
    return Sheet.of_rows(rows, "file", names=["text", "label"], notes=notes)
