"""What a backup holds, and what the club does, to be read side by side."""

from dataclasses import dataclass, field
from datetime import date, datetime
from typing import IO

from django.contrib.auth.models import User
from django.db.models import Max

from games.models import Game
from players.models import Player
from pools.models import Club, Pool, time_zones

from . import archive

TABLES = ("pools_club", "pools_pool", "players_player", "games_game", "auth_user")


@dataclass
class Holdings:
    club: str
    pools: list[str] = field(default_factory=list)
    players: int = 0
    games: int = 0
    last_game: date | None = None
    admins: list[str] = field(default_factory=list)
    made: datetime | None = None
    # An empty site does not know the club's.
    time_zone: str = "UTC"


def of_backup(file: IO[bytes]) -> Holdings:
    held = Holdings(Club().name, made=archive.check(file).made)
    try:
        for table, row in archive.rows(file, TABLES):
            match table:
                case "pools_club":
                    held.club = row["name"]
                    if row["time_zone"] in dict(time_zones()):
                        held.time_zone = row["time_zone"]
                case "pools_pool":
                    held.pools.append(row["name"])
                case "players_player":
                    held.players += 1
                case "games_game" if not row["voided"]:
                    held.games += 1
                    day = date.fromisoformat(row["played_on"])
                    held.last_game = max(day, held.last_game or day)
                case "auth_user" if row["is_superuser"] and row["is_active"]:
                    held.admins.append(row["username"])
        held.pools.sort()
        held.admins.sort()
    except archive.MALFORMED:
        raise archive.DamagedBackup from None
    return held


def of_club() -> Holdings:
    games = Game.objects.not_void()
    admins = User.objects.filter(is_superuser=True, is_active=True)
    return Holdings(
        Club.current().name,
        sorted(Pool.objects.values_list("name", flat=True)),
        Player.objects.count(),
        games.count(),
        games.aggregate(last=Max("played_on"))["last"],
        sorted(admins.values_list("username", flat=True)),
    )
