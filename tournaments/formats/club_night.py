"""A club night: people come and go, and are paired game by game."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date, timedelta
from functools import cached_property
from itertools import combinations

from django.core.exceptions import ValidationError
from django.db.models import Max, Q
from django.utils.translation import gettext_lazy as _

from games import ledger
from games.scoring import WHITE_SCORE
from players.models import Player
from pools.dates import short_date
from pools.models import Club, Pool
from tournaments import arrivals, lifecycle
from tournaments.arbiter.crosstable import Colour, Outcome
from tournaments.arbiter.friendly import Attendee, Familiarity, pair_attendees
from tournaments.duty import still_playing
from tournaments.format import Format, changing
from tournaments.forms.pairing import PairingForm
from tournaments.models import Board, Bye, Entry, Round, Tournament
from tournaments.table import Text

# Opponents and colours from before this are forgotten.
RECENT = timedelta(days=120)
MOST_GAMES = 60


class NightPairingForm(PairingForm):
    has_a_page = False

    def save(self, proposal: object) -> None:
        night = self.chart.tournament
        if "waiting" not in self.data:
            pair_next_game(night, self.cleaned_data["number"])
        elif boards := pair_waiting(night, self.data["waiting"] == "rematch"):
            self.announced = boards
        else:
            raise ValidationError(_("Nobody was paired: those waiting have changed."))

    def is_out_of_date(self) -> bool:
        return "waiting" not in self.data and super().is_out_of_date()


class ClubNight(Format):
    key = "night"
    title = _("Club night")
    most_players = 150
    is_competition = paired_by_points = has_groups = False
    rounds_overlap = True
    # A game that has no result by then was never played.
    boards_lapse_after = timedelta(days=3)
    pairing_form = NightPairingForm
    rest = Outcome.ZERO_BYE
    folder, help_section = "club_night", "club-night#pair-the-room"
    tabs = {"pairings": _("Pairings"), "standings": _("Scores")}
    organizers_tabs = {"choose_players": _("Who is here")}
    round_word, round_name = _("Game"), _("Game %(number)d")
    leaver_word, give_rest = "", _("Sit out")
    table_title: Text = _("Scores")
    who_question, who_count = _("Who is here?"), _("here")
    who_help = _(
        "Tick a latecomer, and untick anyone who has left. A leaver's unfinished board is removed, "
        "so enter its result first if it has one."
    )

    @property
    def all_waiting_have_met(self) -> bool:
        met = {frozenset(board.sides) for board in self.boards}
        return all(frozenset(pair) in met for pair in combinations(self.waiting, 2))

    @cached_property
    def waiting(self) -> list[Entry]:
        return _waiting(self)

    def players_changed(self, left: Collection[Player]) -> list[Board]:
        """While games are going on, whoever is free gets one at once."""
        stayed = Player.objects.filter(
            entries__tournament=self.tournament, entries__withdrawn=False
        )
        arrivals.note(self.pool, self.tournament.starts_on, stayed, left)
        for board in self.open_boards:
            if board.white.player in left or board.black.player in left:
                board.delete()
        in_play = any(board.round == self.current_round for board in self.open_boards)
        return pair_waiting(self.tournament) if in_play else []

    def resting_in(self, number: int) -> dict[Entry, str]:
        return {bye.entry: bye.outcome for bye in self.byes_in(number) if not bye.entry.withdrawn}

    def rest_in_words(self, outcome: str) -> Text:
        return _("sits out")


def night_of(pool: Pool, day: date) -> Tournament | None:
    return pool.tournaments.filter(kind=ClubNight.key, starts_on=day).first()


def open_night(pool: Pool, day: date) -> Tournament:
    """That day's night, begun if need be. Two organizers who both begin it get the same one."""
    with ledger.batch(pool):
        with Club.current().speaking():
            name = _("Club night, %s") % short_date(day)
        new = Tournament(pool=pool, kind=ClubNight.key, name=name, starts_on=day)
        return night_of(pool, day) or lifecycle.create(new)


def pair_waiting(night: Tournament, rematch: bool = False) -> list[Board]:
    """Adds boards to the current game, and disturbs none. Rematches have to be asked for."""
    with changing(night) as chart:
        round_ = chart.current_round
        return _seat(chart, round_, _waiting(chart), rematch) if round_ else []


def pair_next_game(night: Tournament, number: int) -> Round:
    """Anyone still playing is left to finish, and is then among those waiting."""
    with changing(night) as chart:
        lifecycle.expect_next_round(chart, number)
        if number > MOST_GAMES:
            raise ValidationError(_("A night has at most %d games.") % MOST_GAMES)
        free = _free(chart)
        if len(free) < 2:
            raise ValidationError(_("It takes two players who are here and not playing."))
        round_ = lifecycle.add_round(chart, number, chart.tournament.starts_on)
        _seat(chart, round_, free, rematches=True)
        return round_


def _waiting(chart: Format) -> list[Entry]:
    """Those who are here, and have no board in the current game nor one still going."""
    free = _free(chart)
    return [entry for entry in chart.unseated(chart.rounds_paired) if entry in free]


def _free(chart: Format) -> list[Entry]:
    playing = {entry for board in chart.open_boards for entry in board.sides}
    elsewhere = still_playing(chart.pool, chart.tournament.starts_on)
    return [e for e in chart.active if e not in playing and e.player_id not in elsewhere]


def _seat(chart: Format, round_: Round, free: list[Entry], rematches: bool) -> list[Board]:
    entry = {entry.player_id: entry for entry in free}
    pairs = pair_attendees(_attendees(chart, free), rematches, discreet=chart.pool.hide_ratings)
    for resting in (entry[white] for white, black in pairs if black is None):
        resting.byes.get_or_create(round=round_.number, outcome=Outcome.ZERO_BYE)
    return lifecycle.add_boards(round_, [(entry[w], entry[b]) for w, b in pairs if b is not None])


def _attendees(chart: Format, free: list[Entry]) -> list[Attendee]:
    players, day = [entry.player_id for entry in free], chart.tournament.starts_on
    recent = chart.pool.games.not_void().filter(
        Q(white__in=players) | Q(black__in=players),
        played_on__range=(day - RECENT, day),
        result__in=WHITE_SCORE,
    )
    opponents, colours, tonight = defaultdict(list), defaultdict(list), defaultdict(list)
    for white, black in recent.values_list("white", "black"):
        for player, opponent, colour in (white, black, Colour.WHITE), (black, white, Colour.BLACK):
            opponents[player].append(opponent)
            colours[player].append(colour)
    for board in chart.boards:
        tonight[board.white.player_id].append(board.black.player_id)
        tonight[board.black.player_id].append(board.white.player_id)

    nights = chart.pool.tournaments.filter(kind=ClubNight.key)
    rests = Bye.objects.filter(entry__tournament__in=nights, entry__player__in=players)
    last_sat_out = dict(rests.values_list("entry__player").annotate(Max("pk")).order_by())
    ratings = {player: chart.true_rating(player) for player in players}
    lowest = min((rating for rating in ratings.values() if rating is not None), default=0)
    familiarity = _familiarity(chart, players)
    missed = {entry.player_id: _games_missed(chart, entry) for entry in free}
    return [
        Attendee(
            id=player,
            rating=ratings[player] or lowest,
            opponents=opponents[player],
            colours=colours[player],
            opponents_tonight=tonight[player],
            sat_out_tonight=missed[player],
            last_sat_out=last_sat_out.get(player, 0),
            familiarity=familiarity[player],
        )
        for player in players
    ]


def _games_missed(chart: Format, entry: Entry) -> int:
    """By sitting out, or since their first game, as when a board of theirs ran long."""
    played = {board.round.number for board in chart.boards if entry in board.sides}
    since = range(min(played, default=MOST_GAMES), chart.rounds_paired + 1)
    return len({*since, *(bye.round for bye in chart.byes if bye.entry == entry)} - played)


def _familiarity(chart: Format, players: list[int]) -> dict[int, Familiarity]:
    """As it was before tonight, so that a newcomer is one all evening."""
    pool, day = chart.pool, chart.tournament.starts_on
    familiarity = dict.fromkeys(players, Familiarity.NEWCOMER)
    rated = pool.memberships.filter(player__in=players).exclude(rating=None)
    familiarity |= dict.fromkeys(rated.values_list("player", flat=True), Familiarity.OCCASIONAL)
    earlier = pool.games.not_void().filter(played_on__lt=day).order_by()
    for side in ("white", "black"):
        theirs = earlier.filter(**{f"{side}__in": players})
        for player, latest in theirs.values_list(side).annotate(Max("played_on")):
            seen = Familiarity.REGULAR if latest >= day - RECENT else Familiarity.OCCASIONAL
            familiarity[player] = min(familiarity[player], seen)
    return familiarity
