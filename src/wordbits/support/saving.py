"""Replacing a file without ever leaving half of one."""

import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def draft_folder(parent: Path) -> Iterator[Path]:
    """A passing folder. On Windows, a file from one of `tempfile`'s stays private to its owner."""
    folder = parent / f".draft-{secrets.token_hex(6)}"
    folder.mkdir()
    try:
        yield folder
    finally:
        shutil.rmtree(folder)


@contextmanager
def atomically(path: Path) -> Iterator[Path]:
    """Yield a draft to write. It takes the file's place only if the block runs to its end."""
    with draft_folder(path.parent) as folder:
        draft = folder / path.name
        yield draft
        draft.replace(path)
