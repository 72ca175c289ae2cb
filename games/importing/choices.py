"""Everything that the person importing can decide."""

import json
from dataclasses import asdict, dataclass, field
from datetime import date
from typing import Any

from games.reading.dates import DateOrder
from games.reading.records import Options
from games.reading.roles import Role


@dataclass
class Choices:
    options: Options = field(default_factory=Options)
    # {Name.key: an answer that `Name.answers` offers}
    names: dict[str, str] = field(default_factory=dict)
    # {Doubt.key: a Decision}
    rows: dict[str, str] = field(default_factory=dict)
    # The keys of the proposed events to keep.
    events: list[str] = field(default_factory=list)
    skip_bad_rows: bool = False
    opening_ratings: bool = False

    def to_json(self) -> dict[str, Any]:
        return json.loads(json.dumps(asdict(self), default=date.isoformat))

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Choices":
        options = dict(stored.get("options", {}))
        if options.get("roles") is not None:
            options["roles"] = tuple(Role(role) if role else None for role in options["roles"])
        if options.get("date_order"):
            options["date_order"] = DateOrder(options["date_order"])
        if options.get("default_date"):
            options["default_date"] = date.fromisoformat(options["default_date"])
        others = {key: value for key, value in stored.items() if key != "options"}
        return cls(Options(**options), **others)
