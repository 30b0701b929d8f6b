"""The parts of a `Report`, ready for a widget.

The user's words and labels go in tables, never in plots: a browser has fonts for every script.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from wordbits.display.pictures import picture
from wordbits.display.prose import quoted, say
from wordbits.display.result_plots import METHOD_NAMES, plot_curve
from wordbits.display.tables import shaded
from wordbits.report import Report
from wordbits.report.fates import FOLDS
from wordbits.selection import METHODS

SCORES = {METHOD_NAMES[method]: method for method in METHODS}
Parts = tuple[Any, ...]


def sizes_view(report: Report) -> Parts:
    """Class sizes, and what was set aside."""
    sizes = report.sizes()
    reasons = {
        "copies": "the same words and label as an earlier row",
        "disputed": "the same words as a row with another label, and not in the majority",
        "no words": "only punctuation or symbols",
        "too few": f"in a class with fewer than {FOLDS} texts, one for each fold",
    }
    lines = [f"- **{name}**: {why}" for name, why in reasons.items() if name in sizes]
    used = f"The report uses {len(report.used):,} of the {len(report.rows):,} rows."
    return shaded(sizes), say("\n".join([used + " Set aside:" * bool(lines), *lines]))


def duplicates_view(report: Report, most: int = 5) -> Parts:
    """The texts that occur more than once."""
    repeated = report.repeated()
    if repeated.empty:
        return (say("No two texts have the same words."),)
    shown = repeated.head(most)
    shown = shown.assign(text=shown["text"].str.replace(r"(?s)^(.{100}).+", r"\1…", regex=True))
    return say(f"Texts that occur more than once: {len(repeated):,}."), shaded(
        shown.set_index("times")
    )


def words_view(report: Report, method: str = "mi", most: int = 8) -> Parts:
    """Each class's best words, with the number of its texts that have them."""
    ranking = report.ranking(method)
    rows = {}
    for name in report.used["label"].value_counts().index:
        best = ranking.loc[ranking["favours"] == name, f"in {name}"].head(most)
        rows[name] = ", ".join(f"{word}\xa0({texts:,})" for word, texts in best.items())
    table = pd.DataFrame({"best words (texts of the class with the word)": rows})
    return (shaded(table.rename_axis("class")),)


def suspects_view(report: Report, most: int = 15) -> Parts:
    """The words that may give the label away."""
    suspects = report.suspects()
    if suspects.empty:
        return (say("No word names its class, or belongs almost wholly to one."),)
    shown = suspects.head(most).rename(columns={"share": "share of class"})
    table = shaded(shown, digits=0, top=1, percent=True)
    rest = [say(f"And {len(suspects) - most:,} more.")] if len(suspects) > most else []
    return table, *rest


def accuracy_view(
    report: Report, method: str = "mi", words: int = 100, without: Iterable[str] = ()
) -> Parts:
    """The accuracy curve beside its baseline, and the confusion matrix at one number of words."""
    curve = report.curve(method, without)
    ax = plot_curve(curve)
    ax.figure.set_figheight(3.1)  # type: ignore[union-attr]
    ax.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=2, borderaxespad=0)
    ax.axvline(words, color="#CCCCCC", linewidth=1, zorder=0)
    ax.set(ylim=(0, 1.02))
    value, low, high = np.clip(curve.interval(method, words), 0, 1)
    baseline = curve.baseline.mean()
    sentence = (
        f"Keeping {words:,} word{'s' * (words > 1)}"
        + (f", and never {quoted(without)}" if without else "")
        + f": **{value:.0%}** right (95% interval {low:.0%} to {high:.0%}). "
        + f"Always guessing the commonest class: {baseline:.0%}."
    )
    if len(sample := report.evaluated()) < len(report.used):
        sentence += f" Measured on a random {len(sample):,} of the texts."
    alt = f"Accuracy against words kept: {value:.0%} at {words:,}; the baseline is {baseline:.0%}."
    confusion = curve.confusion(method, words).rename_axis("true ↓   predicted →")
    return picture(ax, alt), say(sentence), shaded(confusion, digits=0, top=1, percent=True)
