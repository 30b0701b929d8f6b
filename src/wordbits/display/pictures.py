"""A matplotlib figure together with the sentence that stands in for it."""

import base64
import re
import warnings
from functools import cache
from html import escape
from io import BytesIO
from typing import Any
from urllib.parse import quote

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.text import Text

# Drawn at twice the size shown, for sharp screens.
DPI_SHOWN = 96
TITLE_INCHES = 0.3
NO_METADATA = dict.fromkeys(["Date", "Creator", "Format", "Type"])
RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff]")


@cache  # Python's own record of warnings is wiped whenever a library changes the filters
def warn_once(message: str) -> None:
    warnings.warn(message, stacklevel=2)


def warn_if_backwards(drawing: Artist) -> None:
    """Colab's matplotlib draws every script from left to right, and says nothing."""
    if matplotlib.__version_info__ < (3, 11) and any(
        RIGHT_TO_LEFT.search(text.get_text()) for text in drawing.findobj(Text)
    ):
        warn_once(
            "This matplotlib draws Persian, Arabic and Hebrew backwards. To mend that, run "
            '%pip install "matplotlib>=3.11" and restart the session.'
        )


def image_tag(address: str, alt: str, width: int) -> str:
    return f'<img src="{address}" alt="{escape(alt)}" width="{width}" style="max-width:100%">'


class Picture:
    """What `picture` returns."""

    def __init__(self, figure: Figure, alt: str) -> None:
        self.figure = figure
        self.alt = alt
        self.width = round(figure.get_figwidth() * DPI_SHOWN)

    def png(self) -> str:
        file = BytesIO()
        self.figure.savefig(file, format="png", dpi=2 * DPI_SHOWN, metadata={"Software": None})
        return base64.b64encode(file.getvalue()).decode()

    def svg(self) -> str:
        file = BytesIO()
        with plt.rc_context({"svg.hashsalt": "wordbits"}):  # the same ids every time
            self.figure.savefig(file, format="svg", dpi=1.5 * DPI_SHOWN, metadata=NO_METADATA)
        svg = file.getvalue().decode()
        # Inside tags, a hundredth of a point is precise enough and halves the size.
        return re.sub(r' (?:d|x|y|width|height)="[^"]*"', shorten, svg[svg.index("<svg") :])

    def html(self, still: bool = False) -> str:
        if still:
            return image_tag(f"data:image/png;base64,{self.png()}", self.alt, self.width)
        # Unlike base64, this keeps neighbouring frames alike, so that they compress well.
        svg = quote(re.sub(r">\s*\n\s*<", "><", self.svg()), safe=" /=:;,()'")
        return image_tag(f"data:image/svg+xml,{svg}", self.alt, self.width)

    def __repr__(self) -> str:
        return self.alt

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        metadata = {"image/png": {"width": self.width}, "wordbits": {"kind": "picture"}}
        return {"image/png": self.png(), "text/plain": self.alt}, metadata


def shorten(attribute: re.Match[str]) -> str:
    return re.sub(r"(\.\d\d)\d+", r"\1", re.sub(r"\s+", " ", attribute[0]))


def picture(drawing: Any, alt: str | None = None, title: str | None = None) -> Picture:
    """Show a figure, with alt text for readers who cannot see it.

    Parameters
    ----------
    drawing : a matplotlib Figure, Axes, or array of Axes
    alt : str
        What the figure shows. By default, its titles and axis labels.
    title : str
        The point that the figure makes, as a headline above it.
    """
    figure = np.ravel(drawing)[0].figure
    plt.close(figure)  # or Jupyter would show it a second time
    if title:
        if not figure.get_suptitle():
            figure.set_figheight(figure.get_figheight() + TITLE_INCHES)
        figure.suptitle(title, x=0.01, ha="left", size=10.5, weight="bold", parse_math=False)
    if alt is None:
        labels = [t for ax in figure.axes for t in (title_of(ax), ax.get_ylabel(), ax.get_xlabel())]
        alt = "; ".join(filter(None, [title, *labels])) or "A plot"
    warn_if_backwards(figure)
    return Picture(figure, alt)


def title_of(ax: Any) -> str:
    return ax.get_title() or ax.get_title("left")
