from types import SimpleNamespace

import pytest
from playwright.sync_api import Error

from wordbits.publishing.pdf import launch_chromium


@pytest.fixture(autouse=True)
def nothing_on_the_path(monkeypatch):
    monkeypatch.setattr("shutil.which", lambda name: None)


def playwright_with(installed, otherwise="Chromium distribution is not found at ..."):
    def launch(channel):
        if channel not in installed:
            raise Error(otherwise)
        return channel

    return SimpleNamespace(chromium=SimpleNamespace(executable_path="absent", launch=launch))


@pytest.mark.parametrize(
    ("installed", "chosen"), [(["msedge", "chrome"], "chrome"), (["msedge"], "msedge"), ([], None)]
)
def test_a_browser_off_the_path_is_found(installed, chosen):
    assert launch_chromium(playwright_with(installed)) == chosen


def test_a_browser_that_crashes_is_not_called_missing():
    with pytest.raises(Error, match="crashed"):
        launch_chromium(playwright_with([], otherwise="crashed"))
