"""Seasons with every kind of change, against tables worked out afresh from the pool's games."""

import random
from fractions import Fraction

import pytest
from django.core.exceptions import ValidationError

from games import ledger
from games.identity import merging
from games.identity.models import Merge
from players.models import Player
from tests import build
from tests.tournaments import events
from tournaments import entries, lifecycle
from tournaments.evening import Evening, pair_evening
from tournaments.format import chart_of
from tournaments.models import Bye

RESULTS = ["1-0", "1/2", "0-1", "1-0", "0-1", "+/-"]
WHITES = {"1-0": 1, "1/2": Fraction(1, 2), "0-1": 0, "+/-": 1}
SHARES = {"excused": Fraction(1, 3), "duty": Fraction(2, 3), "": Fraction(2, 3)}


def games_of(tournament):
    return list(tournament.event.games.filter(voided=False))


def keizer_table(tournament):
    seeds = list(tournament.entries.order_by("number", "pk"))
    games, byes = games_of(tournament), list(Bye.objects.filter(entry__in=seeds))
    rounds = {game: game.board.round.number for game in games}

    def first_round(entry):
        own = [n for game, n in rounds.items() if entry.player_id in (game.white_id, game.black_id)]
        return min([entry.first_round, *own, *(bye.round for bye in byes if bye.entry == entry)])

    ranking, scores = [entry for entry in seeds if first_round(entry) == 1], {}
    for number in range(1, tournament.rounds.count() + 1):
        joiners = [entry for entry in seeds if first_round(entry) == number > 1]
        for entry in sorted(joiners, key=lambda entry: -entry.rating):
            ranking.insert(sum(other.rating >= entry.rating for other in ranking), entry)
        top = max(len(ranking), 3 * (len(ranking) - 1) // 2)
        value = {entry.player_id: top - at for at, entry in enumerate(ranking)}
        scores = dict(value)
        for game in (game for game in games if rounds[game] <= number):
            scores[game.white_id] += WHITES[game.result] * value[game.black_id]
            scores[game.black_id] += (1 - WHITES[game.result]) * value[game.white_id]
        for bye in (bye for bye in byes if bye.round <= number):
            player = bye.entry.player_id
            if not any(
                n == bye.round and player in (g.white_id, g.black_id) for g, n in rounds.items()
            ):
                scores[player] += SHARES[bye.reason] * value[player]
        ranking.sort(key=lambda entry: -scores[entry.player_id])
    return [(e.player_id, pytest.approx(float(scores[e.player_id]), abs=0.051)) for e in ranking]


def league_points(tournament):
    points = dict.fromkeys(tournament.entries.values_list("player", flat=True), 0)
    for game in games_of(tournament):
        pays = {"1-0": (3, 1), "1/2": (2, 2), "0-1": (1, 3), "+/-": (3, 0)}[game.result]
        points[game.white_id] += pays[0]
        points[game.black_id] += pays[1]
    for bye in Bye.objects.filter(entry__tournament=tournament):
        points[bye.entry.player_id] += 3
    return points


def ladder_order(tournament):
    entered = tournament.entries.order_by("number", "pk")
    order = [entry.player_id for entry in entered]
    for game in games_of(tournament):
        if game.result != "1/2":
            winner, loser = (game.white_id, game.black_id)[:: 1 if WHITES[game.result] else -1]
            if order.index(winner) > order.index(loser):
                order.remove(winner)
                order.insert(order.index(loser), winner)
    return [player for player in order if not entered.get(player=player).withdrawn]


def check(tournament):
    lines = [line for line in chart_of(tournament).table().lines if line.place]
    if tournament.kind == "keizer":
        assert [(line.entry.player_id, line.points) for line in lines] == keizer_table(tournament)
    elif tournament.kind == "league":
        assert {line.entry.player_id: line.points for line in lines} == league_points(tournament)
        assert [line.points for line in lines] == sorted(league_points(tournament).values())[::-1]
    else:
        assert [line.entry.player_id for line in lines] == ladder_order(tournament)
        assert [line.place for line in lines] == list(range(1, len(lines) + 1))


def change_something(dice, tournament):
    game, players = dice.choice(list(tournament.pool.games.all())), list(Player.objects.all())
    match dice.choice(["result", "void", "opponent", "leave", "merge", "merge", "undo"]):
        case "result":
            game.result = dice.choice(RESULTS)
        case "void":
            game.voided = not game.voided
        case "opponent":
            game.black = dice.choice([player for player in players if player != game.white])
        case "leave":
            return entries.withdraw(tournament, [dice.choice(players)])
        case "merge":
            return merging.merge(*dice.sample(players, 2))
        case "undo":
            return (last := Merge.objects.first()) and merging.undo(last)
    return game.save()


@pytest.mark.parametrize("seed", build.some_quick(range(4), 0))
@pytest.mark.parametrize(
    "format_", [["keizer"], ["league", "win=3", "draw=2", "loss=1"], ["ladder"]]
)
def test_a_season(db, format_, seed):
    dice, preset = random.Random(seed), ["club", "glicko"][seed % 2]
    pool = build.pool(preset=preset)
    tournament = events.season(pool, format_[0], events.members(pool, 11)[::2], *format_[1:])
    for number in range(1, 6):
        everyone = list(Player.objects.all())
        present = dice.sample(everyone, dice.randint(4, 7))
        reasons = {player.pk: dice.choice(["", "excused", "duty"]) for player in everyone}
        evening = Evening(events.week(number), present, {tournament: number}, reasons)
        pair_evening(pool, evening)
        if dice.random() < 0.2:
            lifecycle.take_back(tournament, number)
            pair_evening(pool, evening)
        chart = chart_of(tournament)
        seated = [entry.player for board in chart.boards_in(number) for entry in board.sides]
        seated += [bye.entry.player for bye in chart.byes_in(number) if not bye.reason]
        assert len(seated) == len(set(seated))
        # A ladder pairs nobody beyond reach.
        assert set(seated) == set(present) or (format_ == ["ladder"] and set(seated) < set(present))

        for board in chart.boards_in(number):
            events.record(board, dice.choice(RESULTS), evening.day)
        for _change in range(3):
            try:
                change_something(dice, tournament)
            except ValidationError:
                continue
            check(tournament)

    plain = build.pool("plain", preset=preset)
    with ledger.batch():
        for member in pool.memberships.all():
            plain.memberships.create(player=member.player, rating=member.rating, games=member.games)
        for game in pool.games.filter(voided=False):
            build.game(plain, game.white, game.result, game.black, game.played_on)
    assert build.ratings(plain) == build.ratings(pool)
