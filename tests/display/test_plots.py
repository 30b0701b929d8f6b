import matplotlib.pyplot as plt
import pandas as pd
import pytest

import wordbits as wb


def texts(labels):
    return [label.get_text() for label in labels]


def test_an_accuracy_is_drawn_as_a_percentage_with_its_interval():
    ax = wb.plot_estimates({"oak": wb.Estimate(0.9, 0.8, 1.0)})
    assert ax.lines[0].get_xydata().tolist() == [[0.9, 0]]
    assert ax.collections[0].get_segments()[0].tolist() == [[0.8, 0], [1.0, 0]]
    assert texts(ax.texts) == ["90.0%"]
    assert texts(ax.get_xticklabels())[-1] == "100%"


def test_columns_of_estimates_share_their_rows():
    gain, loss = wb.Estimate(2, 1, 3), wb.Estimate(-2, -3, -1)
    table = pd.DataFrame({"met": {"x": gain, "y": gain}, "new": {"x": loss, "y": loss}})
    ax = wb.plot_estimates(table, number_format="+.0f")
    assert texts(ax.texts) == ["+2", "+2", "−2", "−2"]
    assert texts(ax.get_legend().get_texts()) == ["met", "new"]
    upper, lower = (line.get_ydata() for line in ax.lines)
    assert (upper < lower).all() and (upper + lower) / 2 == pytest.approx([0, 1])


@pytest.mark.parametrize(("which", "coordinate"), [("x", 0), ("y", 1)])
def test_a_guide_line_and_percent_ticks_go_on_the_named_axis(which, coordinate):
    _, ax = plt.subplots()
    wb.guide_line(ax, 0.25, which=which)
    wb.percent_axis(ax, which)
    assert ax.lines[0].get_xydata()[:, coordinate].tolist() == [0.25, 0.25]
    ticks = getattr(ax, f"{which}axis").get_major_formatter()
    assert [ticks(share) for share in [-1e-17, 0.07, 0.965]] == ["0%", "7%", "96.5%"]


def test_a_title_gets_its_own_room_once():
    figure, ax = plt.subplots(figsize=(6.4, 3))
    pictures = [wb.picture(ax, title="Oak wins") for _ in range(2)]
    assert figure.get_suptitle() == pictures[0].alt == "Oak wins"
    assert figure.get_figheight() == pytest.approx(3.3)


def test_a_shaded_table_can_show_percentages():
    table = wb.shaded(pd.DataFrame({"share": [0.876], "texts": [12]}), digits=1, percent=True)
    for shown in [table._repr_html_(), repr(table)]:
        assert "87.6%" in shown and "12" in shown and "1,200" not in shown


def test_names_are_drawn_as_typed_without_the_style():
    names = ["$", "$$", "_a $x^$"]
    estimates = pd.DataFrame(dict.fromkeys(names, [wb.Estimate(0.5, 0.4, 0.6)] * 3), names)
    texts = [f"{word} {n}" for n in range(5) for word in "abc"]
    curve = wb.accuracy_curve(texts, names * 5, [2], dict.fromkeys(names, "mi"))
    with plt.rc_context({"text.parse_math": True}):
        with_keys = [
            wb.plot_estimates(estimates, xlabel="$$"),
            wb.plot_curve(curve),
            wb.word_bars(wb.rank_words(texts, names * 5), xlabel="$$"),
        ]
        for ax in [*with_keys, wb.plot_confusion(curve.confusion("$", 2))]:
            assert wb.picture(ax, title="$$").png()
    for ax in with_keys:
        assert [text.get_text() for text in ax.get_legend().get_texts()][:3] == names


@pytest.mark.parametrize(
    ("version", "word", "warned"),
    [((3, 10, 0), "ورزش", True), ((3, 10, 0), "rosé", False), ((3, 11, 0), "ورزش", False)],
)
def test_a_word_drawn_backwards_is_warned_of(version, word, warned, monkeypatch):
    said = []
    monkeypatch.setattr("wordbits.display.pictures.warn_once", said.append)
    monkeypatch.setattr("matplotlib.__version_info__", version)
    wb.picture(plt.title(word))
    wb.word_bars(pd.Series({word: 1}))
    assert len(said) == 2 * warned
