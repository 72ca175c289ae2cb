"""The demo club's members, and how their games turn out."""

from dataclasses import dataclass
from datetime import date, timedelta
from random import Random

from django.utils import timezone

from games.results import Result
from players.models import Player, this_year
from pools.systems.elo import expected_score

WEEKS = 70


@dataclass(frozen=True)
class Member:
    name: str
    strength: int
    # The share of club nights that they come to, between these two weeks.
    keenness: float = 0.7
    joined: int = 0
    left: int = WEEKS
    # Strength gained over the whole span.
    growth: int = 0
    age: int | None = None
    consent: bool = False

    def strength_in(self, week: int) -> float:
        return self.strength + self.growth * week / WEEKS


MEMBERS = [
    Member("Ingrid Solheim", 1750, 0.8),
    Member("Tomás Ferreira", 1680),
    Member("Priya Raman", 1480, 0.9, growth=230),
    Member("Walter Okafor", 1600, 0.6),
    Member("Hana Kovářová", 1540),
    Member("Dmitri Voloshin", 1650, left=12),
    Member("Leila Haddad", 1440, growth=60),
    Member("George Pemberton", 1460, 0.95, growth=-50),
    Member("Mei-Lin Zhou", 1560, joined=30),
    Member("Callum Reid", 1350),
    Member("Amara Nwosu", 1150, 0.85, growth=260, age=16, consent=True),
    Member("Jonas Brandt", 1300, 0.5),
    Member("Rosa Delgado", 1280),
    Member("Yusuf Demir", 1240, 0.8),
    Member("Edith Marlowe", 1200, 0.9),
    Member("Kenji Watanabe", 1330, 0.4),
    Member("Fiona Gallagher", 1120),
    Member("Samuel Adeyemi", 1050, growth=120),
    Member("Noor Siddiqui", 980, joined=20, growth=300, age=12),
    Member("Arthur Lindqvist", 1000, 0.6),
    Member("Chloé Moreau", 950),
    Member("Ben Whitlock", 880, 0.5),
    Member("Marta Zielińska", 1400, 0.9, joined=62),
    Member("Oscar Hale", 900, 0.9, joined=65),
]


def night(week: int) -> date:
    """The last of the weeks ended yesterday."""
    return timezone.localdate() - timedelta(weeks=WEEKS - 1 - week, days=1)


class Cast:
    """The members as players, with the dice that decide everything they do."""

    def __init__(self) -> None:
        self.dice = Random(64)
        self.members = {_player(member): member for member in MEMBERS}

    def named(self, first_name: str) -> Player:
        return next(player for player in self.members if player.name.startswith(first_name))

    def present(self, week: int) -> list[Player]:
        return [
            player
            for player, member in self.members.items()
            if member.joined <= week < member.left and self.dice.random() < member.keenness
        ]

    def pairs(self, players: list[Player], week: int) -> list[list[Player]]:
        """Roughly by strength, as people choose for themselves."""
        form = {p: self.members[p].strength_in(week) + self.dice.gauss(0, 220) for p in players}
        order = sorted(players, key=form.__getitem__)
        return [self.dice.sample(order[n : n + 2], 2) for n in range(0, len(order) - 1, 2)]

    def result(self, white: Player, black: Player, week: int, draws: bool = True) -> Result:
        expected = expected_score(
            *(self.members[side].strength_in(week) for side in (white, black))
        )
        draw = 0.35 * min(expected, 1 - expected) if draws else 0
        chances = [expected - draw / 2, draw, 1 - expected - draw / 2, 0.01]
        results = [Result.WHITE, Result.DRAW, Result.BLACK, Result.WHITE_FORFEIT_WIN]
        return self.dice.choices(results, chances)[0]


def _player(member: Member) -> Player:
    born = this_year() - member.age if member.age else None
    return Player.objects.create(name=member.name, birth_year=born, consent=member.consent)
