"""Replacing a file without ever leaving half of one."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory


@contextmanager
def atomically(path: Path) -> Iterator[Path]:
    """Yield a draft to write. It takes the file's place only if the block runs to its end."""
    with TemporaryDirectory(dir=path.parent, prefix=".draft-") as folder:
        draft = Path(folder) / path.name
        yield draft
        draft.replace(path)
