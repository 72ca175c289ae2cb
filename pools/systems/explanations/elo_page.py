"""What the Elo presets' pages have in common."""

from collections.abc import Iterator

from ..banded import BandedElo
from ..base import State
from ..elo import DECAY_DAYS, Elo, expected_score
from ..steps import fixed
from ..words import Block, Formula, Section, Table, Words, n_days, n_games, n_points, ngettext
from ..words import say as _
from . import questions
from .examples import worked_win

K_MEANS = _(
    "K sets how far one game can move a rating. A large K follows a change in form quickly; "
    "a small K is less easily thrown by luck."
)


def sections(
    system: Elo,
    draws: bool,
    notes: list[Words],
    about_k: list[Block],
    about_trade: Words,
    *rules: Section,
) -> list[Section]:
    newcomer, regular = State(system.start), system.regular(system.start)
    return [
        questions.short_version(
            _(
                "New players start at {start}. Before each game, the two ratings say what score "
                "to expect. Do better than that and your rating rises; do worse and it falls. "
                "The bigger the surprise, the bigger the move.",
                start=system.start,
            ),
            *notes,
        ),
        _formula(draws),
        _expected_scores(draws),
        Section("k", _("K: how far one game can move you"), about_k),
        *rules,
        questions.worked_example(
            _(
                "A player rated 1500 with 40 games behind them beats one rated 1700 with 60. "
                "Their expected scores were {low} and {high}, so this is an upset.",
                low=fixed(expected_score(1500, 1700), 2),
                high=fixed(expected_score(1700, 1500), 2),
            ),
            worked_win(system, State(1500, games=40), State(1700, games=60)),
        ),
        questions.points_for_a_win(system, draws, max(1500, system.start)),
        questions.barely_moved(
            _("Changes are rounded too, so anything under half a point comes to nothing.")
        ),
        questions.zero_sum(system, newcomer, regular, about_trade, *_leaks(system)),
        questions.newcomer_rise(system, system.start + 400),
        questions.floors(*_floors(system)),
        *_decay(system),
        questions.separate_pools(),
        questions.other_ratings(),
        questions.small_print(*_left_out(system)),
        questions.in_practice(
            _(
                "Once you are established, a stronger opponent is nothing to fear: a loss to "
                "them costs less than a win would bring, or at worst the same."
            )
        ),
    ]


def _formula(draws: bool) -> Section:
    return Section(
        "formula",
        _("The formula"),
        [
            _("Your expected score E comes from your rating R and your opponent's rating Ro:"),
            Formula("E = 1 / (1 + 10^((Ro − R) / 400))"),
            _("Your score S is 1 for a win, 0.5 for a draw and 0 for a loss. Your new rating is:")
            if draws
            else _("Your score S is 1 for a win and 0 for a loss. Your new rating is:"),
            Formula("R + K × (S − E)"),
            _(
                "Both players are worked out from the ratings that they had before the game. "
                "We round each change to a whole number, halves away from zero, so that anyone "
                "can reproduce a rating by hand."
            ),
        ],
    )


def _expected_scores(draws: bool) -> Section:
    rows = [
        [str(gap), fixed(expected_score(gap, 0), 2), fixed(expected_score(0, gap), 2)]
        for gap in (0, 100, 200, 400, 800)
    ]
    points = fixed(100 * expected_score(200, 0), 0)
    text = _(
        "Only the gap between two ratings matters. An expected score is an average: a player "
        "who is 200 ahead should score about {points} out of 100 games, a draw counting as half.",
        points=points,
    )
    if not draws:
        text = _(
            "Only the gap between two ratings matters. An expected score is an average: a player "
            "who is 200 ahead should win about {points} games out of 100.",
            points=points,
        )
    table = Table([_("Rating gap"), _("Higher-rated player"), _("Lower-rated player")], rows)
    return Section("expected", _("Expected scores"), [text, table])


def trade(ks: set[int]) -> Words:
    """Whether one player gains what the other loses, in a pool with these values of K."""
    if len(ks) == 1:
        return _("Yes. With the same K on both sides, a game moves points from one to the other.")
    return _(
        "Only when you both have the same K. Each player's change uses their own K, so when the "
        "two differ, one can gain more than the other loses, and the pool's total drifts a little."
    )


def first_games(games: int) -> Words:
    return ngettext("game", "{count} games", games)


def provisional_note(system: BandedElo) -> Words:
    return _(
        "A rating is provisional until its owner has played {games}.",
        games=n_games(system.provisional_games),
    )


def band_rows(system: BandedElo) -> list[list[Words | str]]:
    return [
        [_("Established, {band}", band=system.band_name(lowest)), str(k)]
        for lowest, k in system.k_bands
    ]


def _leaks(system: Elo) -> Iterator[Words]:
    if system.common_floor is not None or system.peak_floor:
        yield _("A floor is an exception: it can spare the loser points that the winner gains.")
    if system.decays:
        yield _("Points lost for staying away go to nobody.")


def _floors(system: Elo) -> Iterator[Words]:
    if system.common_floor is None and not system.peak_floor:
        yield _("This pool has no floor.")
        return
    if system.common_floor is not None:
        yield _("Here no rating falls under {floor}.", floor=system.common_floor)
    if system.peak_floor:
        yield _(
            "You have a floor of your own, {points} under the best rating that you have held.",
            points=n_points(system.peak_floor),
        )
    yield _("A floor only stops a fall. It does not lift someone who is already under it.")


def _decay(system: Elo) -> Iterator[Section]:
    if system.decays:
        text = _(
            "After {grace} without a rated game, you lose {points} for every further {spell}, "
            "up to {limit} in one absence and never through a floor. When you come back, you "
            "carry on from the lower rating.",
            grace=n_days(system.decay_grace_days),
            points=n_points(system.decay_points),
            spell=n_days(DECAY_DAYS),
            limit=n_points(system.decay_limit),
        )
        yield Section("idleness", _("What if I stay away?"), [text])


def _left_out(system: Elo) -> Iterator[Words]:
    yield _("There is no bonus for a winning streak, a good tournament or a wide margin.")
    if not system.decays:
        yield _("There is no decay: however long you stay away, your rating waits for you.")
    if not system.peak_floor:
        yield _("There is no floor tied to your peak: having once been higher protects nothing.")
