"""scikit-learn's own checks on estimators."""

import pytest
from sklearn.utils import estimator_checks as checks

import wordbits as wb
from wordbits.aspects.ratings import JointRatings

SELECTORS = [wb.SelectWords(2), wb.SelectWords("all", "conditional")]
# The other checks fit to a matrix of numbers, which these estimators do not take.
WITHOUT_A_MATRIX = [
    checks.check_estimator_cloneable,
    checks.check_estimator_repr,
    checks.check_estimator_tags_renamed,
    checks.check_valid_tag_types,
    checks.check_no_attributes_set_in_init,
    checks.check_get_params_invariance,
    checks.check_set_params,
    checks.check_mixin_order,
]
OTHERS = [wb.WordCounter(), wb.AspectModel({"a": ["a"], "b": ["b"]}), JointRatings()]


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")  # it skips GPU arrays
@pytest.mark.parametrize("selector", SELECTORS, ids=repr)
def test_the_selector_passes_them_all(selector):
    results = checks.check_estimator(selector, on_fail=None)
    assert len(results) > 40
    assert [(r["check_name"], r["exception"]) for r in results if r["status"] == "failed"] == []


@pytest.mark.parametrize("check", WITHOUT_A_MATRIX)
@pytest.mark.parametrize("estimator", OTHERS, ids=lambda estimator: type(estimator).__name__)
def test_the_others_pass_those_that_apply(estimator, check):
    check(type(estimator).__name__, estimator)
