import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfTransformer

import wordbits as wb


def test_the_maria_tutorial():
    counts = wb.WordCounter().fit_transform(wb.datasets.table("maria").text)
    assert wb.tf_idf(counts).data.round(4).tolist() == [1.0986] * 5
    assert wb.tf_idf(counts, tf="share").data.round(4).tolist() == [0.1831] * 4 + [0.2197]


def test_wine_weighs_nothing_by_hand_and_something_in_scikit_learn():
    counts = [[1, 0, 1], [0, 1, 1]]  # red, white, wine
    assert wb.tf_idf(counts)[0, 2] == 0
    assert wb.tf_idf(counts, idf="scikit-learn", unit_length=True)[0, 2].round(2) == 0.58


@pytest.mark.parametrize("tf", ["count", "log"])
@pytest.mark.parametrize("norm", [None, "l2"])
def test_scikit_learns_variants(tf, norm):
    counts = np.random.default_rng(0).poisson(0.4, (30, 8))
    theirs = TfidfTransformer(norm=norm, sublinear_tf=tf == "log").fit_transform(counts)
    ours = wb.tf_idf(counts, tf, "scikit-learn", unit_length=bool(norm))
    assert ours.toarray() == pytest.approx(theirs.toarray())


def test_an_unknown_variant_is_named():
    with pytest.raises(ValueError, match="idf must be one of"):
        wb.tf_idf([[1]], idf="smooth")
