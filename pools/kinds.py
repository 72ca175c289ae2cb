"""What a new pool starts with, by who it is for. Each setting can be changed afterwards."""

from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext_lazy as _

from .models import DEFAULT_PRESET, Pool


@dataclass(frozen=True)
class PoolKind:
    title: Any
    suits: Any
    preset: str
    # Of a Pool, where they differ from its defaults.
    fields: dict[str, Any] = field(default_factory=dict)

    def new_pool(self, **given: Any) -> Pool:
        return Pool(**self.fields, **given)


DEFAULT_KIND = "chess"
KINDS = {
    "chess": PoolKind(
        _("Chess club"),
        _("White and Black, with draws, and a leaderboard that anyone can read."),
        DEFAULT_PRESET,
    ),
    "school": PoolKind(
        _("School"),
        _("Chess for children. Nothing is public, and only organizers see ratings."),
        # Children improve for years, so their ratings should never settle.
        "fixed-k",
        {"private_newcomers": True, "hide_ratings": True, "public": False},
    ),
    "office": PoolKind(
        _("Office"),
        _(
            "Table tennis and the like: Home and Away, with scores and no draws. Only members "
            "can read it, and they report their own results."
        ),
        "casual",
        {
            "first_side": "Home",
            "second_side": "Away",
            "draws": False,
            "scores": True,
            "public": False,
            "members_report": True,
        },
    ),
}
