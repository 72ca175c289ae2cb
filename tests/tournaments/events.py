"""Short ways to run a tournament in a test."""

import csv
from datetime import timedelta
from io import StringIO

from django.core.management import call_command
from django.urls import reverse

from games.models import Game
from games.repeats import Answers
from tests import build
from tournaments import entries, lifecycle, pairing, results
from tournaments.format import chart_of
from tournaments.formats import round_robin
from tournaments.models import Tournament
from tournaments.standings import Standings

NAMES = ["Ann", "Bob", "Cyd", "Dee", "Eli", "Fay", "Gus", "Hal", "Ivy", "Jon", "Kit", "Lou"]


def members(pool, count):
    """The first of NAMES, rated from 2000 down in fifties."""
    return [
        build.member(pool, name, rating=2000 - 50 * index, games=40)
        for index, name in enumerate(NAMES[:count])
    ]


def begin(pool, players, kind="swiss", **fields):
    """A tournament with its first round paired."""
    tournament = entered(pool, players, kind, **fields)
    if kind == "swiss":
        pair(tournament)
    else:
        round_robin.make_schedule(tournament)
    return tournament


def entered(pool, players, kind="swiss", **fields):
    fields = {"name": "Open", "starts_on": build.DAY, **fields}
    tournament = lifecycle.create(Tournament(pool=pool, kind=kind, **fields))
    entries.enter(tournament, members(pool, players) if isinstance(players, int) else players)
    return tournament


def pair(tournament, **options):
    return pairing.pair_round(tournament, tournament.rounds.count() + 1, build.DAY, **options)


def entry(tournament, name):
    return tournament.entries.get(player__name=name)


def board(tournament, name, opponent=None):
    """The player's latest board, or their first against this opponent."""
    boards = chart_of(tournament).boards_of(entry(tournament, name))
    if opponent:
        return next(board for board in boards if entry(tournament, opponent) in board.sides)
    return boards[-1]


def another_game():
    """The answer that no game so far is this one."""
    return Answers(distinct=set(Game.objects.values_list("pk", flat=True)))


def record(board, result, day=build.DAY, **verdict):
    results.record(board, results.BoardResult(result, day, **verdict), another_game())


def finish_round(tournament, result="1-0"):
    for board in chart_of(tournament).open_boards:
        results.enter_result(board, result, answers=another_game())


def pairings(tournament):
    """The latest round, as "Ann-Bob Cyd-Dee"."""
    chart = chart_of(tournament)
    boards = chart.boards_in(chart.rounds_paired)
    return " ".join("-".join(entry.player.name for entry in board.sides) for board in boards)


def points(tournament):
    lines = Standings(chart_of(tournament)).lines
    return {line.entry.player.name: line.points for line in lines}


def address(name, tournament, *args):
    return reverse(name, args=[tournament.pool.slug, tournament.pk, *args])


def import_trf(pool, path, *options):
    call_command("import_games", pool.slug, str(path), *options, stdout=StringIO())
    return pool.tournaments.latest("pk")


def exported_standings(pool, *options):
    printed = StringIO()
    call_command("export_standings", pool.slug, *options, stdout=printed)
    return list(csv.DictReader(printed.getvalue().splitlines()))


def create(pool, format_, *settings, name="Season"):
    """By the command, with settings such as "top=50"."""
    printed, options = StringIO(), [part for each in settings for part in ("--set", each)]
    call_command(
        "create_tournament", pool.slug, name, "--format", format_, *options, stdout=printed
    )
    return pool.tournaments.get(pk=printed.getvalue().strip())


def season(pool, format_, players, *settings, **options):
    tournament = create(pool, format_, *settings, **options)
    entries.enter(tournament, members(pool, players) if isinstance(players, int) else players)
    return tournament


def week(number):
    return build.DAY + timedelta(weeks=number - 1)


def night(tournament, games, **absences):
    """The next round, with these games ("Ann 1-0 Bob") and reasons for being away."""
    number = tournament.rounds.count() + 1
    for name, reason in absences.items():
        entries.set_byes(entry(tournament, name), {number: "U" if reason == "bye" else reason})
    round_ = pairing.pair_round(tournament, number, week(number), pairing.BY_HAND)
    for white, result, black in map(str.split, games):
        [board] = lifecycle.add_boards(
            round_, [(entry(tournament, white), entry(tournament, black))]
        )
        if result != "?":
            record(board, result, week(number))


def play(tournament, *games, day=build.DAY):
    """Games that were not paired."""
    made = []
    for white, result, black in map(str.split, games):
        made.append(build.game(tournament.pool, white, result, black, day, event=tournament.event))
    return made


def table(tournament, after=None):
    """As "Ann 11, Dee 7"."""
    lines = chart_of(tournament).table(after).lines
    return ", ".join(f"{line.entry.player.name} {line.points:g}" for line in lines)


def order(tournament, after=None):
    lines = chart_of(tournament).table(after).lines
    return " ".join(line.entry.player.name for line in lines if line.place)
