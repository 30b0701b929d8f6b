"""What every widget shares: it is live under a kernel, and leaves something behind for the site."""

from abc import ABC, abstractmethod
from typing import Any

import ipywidgets
from IPython.display import DisplayHandle, display

from wordbits.display import recording

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
ASLEEP = "This widget needs a running kernel. To bring it back, choose Run, then Run All Cells."
# JupyterLab saves a widget's place but not the widget, and so reopens with an error there. This
# stays hidden unless the widget is missing, and then hides the error.
NO_WIDGET = ".jp-OutputArea:has(.wb-saved):not(:has(.widget-vbox))"
SAVED = (
    f"<style>{NO_WIDGET} .wb-saved {{display:block !important}}"
    f"{NO_WIDGET} .jupyter-widgets {{display:none}}</style>"
    '<div class="wb-saved" style="display:none">'
)


class LiveWidget(ABC):
    """It shows itself when it is the last line of a cell."""

    widget: ipywidgets.VBox
    # The part that a saved notebook goes on showing. It is None if that would store a user's texts.
    output: Any = None

    @abstractmethod
    def still(self) -> dict[str, str]:
        """By MIME type, what a saved notebook shows to readers who have not run it."""

    @abstractmethod
    def for_site(self) -> dict[str, str]:
        """The "kind" of output, and whatever else `publishing.pages` needs to draw it."""

    def when_reopened(self) -> dict[str, str]:
        last = getattr(self.output, "value", "")
        return {"text/html": f"{SAVED}{last}<p><i>{ASLEEP}</i></p></div>", "text/plain": ""}

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        view = {"version_major": 2, "version_minor": 0, "model_id": self.widget.model_id}
        return {**self.still(), WIDGET_VIEW: view}, {"wordbits": self.for_site()}

    def _ipython_display_(self) -> None:
        if recording.folder():
            raise NotImplementedError  # IPython then stores `_repr_mimebundle_` alone
        bundle, metadata = self._repr_mimebundle_()
        display(bundle, metadata=metadata, raw=True)
        handle = DisplayHandle()
        handle.display(self.when_reopened(), raw=True)
        if self.output is not None:
            self.output.observe(lambda _: handle.update(self.when_reopened(), raw=True), "value")
