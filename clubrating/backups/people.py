"""Who is in a backup, and how private they are. It reads the file, so any release's will do."""

import json
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from players.models import ErasedName, Player

from . import archive
from .archive import Row

PLAYER = "players.player"


@dataclass
class Individual:
    """Names and ids are digests, which is all that an anonymized player has left of them."""

    # Every name that they have had, and their FIDE and federation ids.
    names: set[int] = field(default_factory=set)
    # Their id, and those of the records merged into theirs.
    records: set[int] = field(default_factory=set)
    # What anonymizing removed: both of the above.
    erased: set[int] = field(default_factory=set)
    marked: bool = False
    # By the mark, or as a junior without consent.
    private: bool = False
    guest: bool = False

    def shares_a_record_with(self, other: "Individual") -> bool:
        return bool((self.records | self.erased) & other.records or self.records & other.erased)


@dataclass
class Census:
    people: dict[int, Individual]
    pools: list[Row]
    last_restore: Row | None


def census_of(path: Path) -> Census:
    people: dict[int, Individual] = defaultdict(Individual)
    census, present_names = Census(people, [], None), {}
    tables = ["players_player", "players_spelling", "players_erasedname", "games_logentry"]
    tables += ["identity_merge", "pools_pool", "clubrating_lastrestore"]
    with path.open("rb") as file:
        for table, row in archive.rows(file, tables):
            match table:
                case "players_player":
                    _add_player(people[row["id"]], row)
                    present_names[row["id"]] = ErasedName.digests(row["name"])
                case "players_spelling":
                    people[row["player_id"]].names |= ErasedName.digests(row["key"])
                case "players_erasedname":
                    people[row["player_id"]].erased.add(row["digest"])
                case "games_logentry" if row["subject"] == PLAYER and row["player_id"]:
                    _add_changes(people[row["player_id"]], json.loads(row["changes"]))
                case "identity_merge":
                    people[row["kept_id"]].records |= ErasedName.record_digests([row["merged_id"]])
                    people[row["kept_id"]].names |= ErasedName.digests(row["name"])
                case "pools_pool":
                    census.pools.append(row)
                case "clubrating_lastrestore":
                    census.last_restore = row
    for pk, name in present_names.items():
        # They have come back, under their own name.
        if name & people[pk].erased:
            people[pk].erased.clear()
    return census


def _add_player(person: Individual, row: Row) -> None:
    person.names |= ErasedName.digests(row["name"], row["fide_id"], row.get("federation_id", ""))
    person.records |= ErasedName.record_digests([row["id"]])
    person.marked, person.guest = bool(row["private"]), bool(row.get("guest"))
    player = Player(private=person.marked, birth_year=row["birth_year"], consent=row["consent"])
    person.private = player.is_private


def _add_changes(person: Individual, changes: dict[str, Any]) -> None:
    for name in filter(None, changes.get("name", ())):
        person.names |= ErasedName.digests(name)
