"""Plots that several chapters draw."""

from collections.abc import Mapping
from typing import Any

import matplotlib.pyplot as plt
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Patch
from matplotlib.text import Text
from matplotlib.ticker import FuncFormatter, StrMethodFormatter

from wordbits.display.pictures import warn_if_backwards
from wordbits.display.style import COLOURS, CYCLE


def class_colours(classes: list[Any]) -> dict[Any, str]:
    """Wine styles get their own colours. Other classes take the palette in order."""
    if all(name in COLOURS for name in classes):
        return {name: COLOURS[name] for name in classes}
    return {name: CYCLE[i % len(CYCLE)] for i, name in enumerate(classes)}


def as_typed(ax: Axes) -> Axes:
    """A word or a class such as "$$" is no formula, with or without `use_style`."""
    for text in ax.findobj(Text):
        text.set_parse_math(False)
    warn_if_backwards(ax)
    return ax


def word_bars(
    ranking: pd.DataFrame | pd.Series,
    xlabel: str = "Mutual information (bits)",
    ax: Axes | None = None,
    colours: Mapping[Any, str] | None = None,
    legend: bool = True,
) -> Axes:
    """Draw a bar per word, first at the top.

    `ranking` is a Series of scores, or rows from `rank_words`, whose bars take the colour of the
    class that the word favours. Pass `colours` to keep them the same across several plots.
    """
    if isinstance(ranking, pd.Series):
        ranking = pd.DataFrame({"score": ranking, "favours": None})
    if ax is None:
        _, ax = plt.subplots(figsize=(6.4, 0.9 + 0.24 * len(ranking)))
    colours = colours or class_colours(sorted(ranking["favours"].dropna().unique(), key=str))
    plain = COLOURS["grey" if colours else "blue"]
    places = range(len(ranking))
    ax.barh(places, ranking["score"], color=[colours.get(c, plain) for c in ranking["favours"]])
    ax.set_yticks(places, map(str, ranking.index))
    ax.set(xlabel=xlabel, ylim=(len(ranking) - 0.4, -0.6))
    ax.tick_params(axis="y", length=0)
    if colours and legend:
        patches = [Patch(color=colour) for colour in colours.values()]
        ax.legend(patches, map(str, colours), title="Favours", loc="lower right")
    return as_typed(ax)


def log_axis(ax: Axes, which: str = "x") -> None:
    """Put the x or y axis on a log scale, with ticks written 1, 10, 100, 1,000."""
    ax.set(**{f"{which}scale": "log"})
    axis = ax.xaxis if which == "x" else ax.yaxis
    axis.set_major_formatter(StrMethodFormatter("{x:,.10g}"))
    axis.set_minor_formatter("")


def percent_axis(ax: Axes, which: str = "y") -> None:
    """Write the ticks of the x or y axis, which holds shares, as percentages."""
    axis = ax.xaxis if which == "x" else ax.yaxis
    axis.set_major_formatter(FuncFormatter(lambda share, _: f"{round(100 * share, 6):zg}%"))


def guide_line(ax: Axes, at: float, label: str | None = None, which: str = "y") -> None:
    """Draw the dashed line of a baseline or threshold, at one value of the x or y axis."""
    draw = ax.axvline if which == "x" else ax.axhline
    draw(at, color=COLOURS["grey"], linestyle="--", linewidth=1, label=label, zorder=1)
