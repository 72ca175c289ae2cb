"""How far an import has got."""

from collections.abc import Callable
from dataclasses import dataclass

from django.utils.translation import gettext as _


@dataclass(frozen=True)
class Progress:
    """Calls `show` with a per cent and what is happening. The shares are those of a long import."""

    show: Callable[[int, str], None]

    def reading(self) -> None:
        self.show(0, _("Reading the file"))

    def matching(self) -> None:
        self.show(15, _("Matching names and games"))

    def saving(self, done: int, total: int) -> None:
        self.show(25 + 25 * done // total, _("Adding games"))

    def rating(self) -> None:
        self.show(50, _("Working out ratings"))


no_progress = Progress(lambda per_cent, doing: None)
