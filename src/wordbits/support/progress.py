"""Progress bars, for a terminal or a notebook."""

import os
from typing import Any

from tqdm.auto import tqdm


def progress_bar(**options: Any) -> tqdm:
    # tqdm's notebook bar overlooks this variable, and would end up in stored outputs.
    return tqdm(disable=bool(os.environ.get("TQDM_DISABLE")), **options)
