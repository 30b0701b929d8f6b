"""Where the book's own files are."""

from pathlib import Path

PACKAGE = Path(__file__).parents[1]
# A wheel carries them inside the package. A checkout has them at its top.
ROOT = PACKAGE / "bundle" if (PACKAGE / "bundle").is_dir() else PACKAGE.parents[1]
