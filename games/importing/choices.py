"""Everything that the person importing can decide."""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from datetime import date
from typing import Any

from games.reading.dates import DateOrder
from games.reading.records import NilNil, NoResult, Options
from games.reading.roles import Role

# The Options that answer a question about a sheet, each with its type.
ANSWERS: dict[str, Callable[[Any], Any]] = {
    "date_order": DateOrder,
    "first_year": int,
    "no_result": NoResult,
    "nil_nil": NilNil,
}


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
    # Whether a rating that comes without its number of games is a provisional one.
    provisional: bool = False
    # A Decision for every row or name in doubt that has no answer of its own.
    known_games: str = ""
    # The id of the competition that the games count in.
    tournament: int | None = None

    def to_json(self) -> dict[str, Any]:
        return json.loads(json.dumps(asdict(self), default=date.isoformat))

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Choices":
        options = dict(stored.get("options", {}))
        if options.get("roles") is not None:
            options["roles"] = tuple(Role(role) if role else None for role in options["roles"])
        for key, parse in (ANSWERS | {"default_date": date.fromisoformat}).items():
            if options.get(key):
                options[key] = parse(options[key])
        others = {key: value for key, value in stored.items() if key != "options"}
        return cls(Options(**options), **others)
