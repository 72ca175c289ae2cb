"""What members ask under any system. Each system supplies the reasons that are its own."""

from ..base import State, System
from ..periods import LONGEST_EVENT
from ..steps import figure
from ..words import Block, Section, Table, Words, n_games
from ..words import say as _
from .examples import GAMES_A_MONTH, changes, even_record, outcomes, play, shown_change

GAPS = (400, 200, 100, 0, -100, -200, -400)
MILESTONE_MONTHS = (1, 2, 5, 10, 20)
MONTHLY = _(
    "Ratings are updated by calendar month: all of a month's games are rated together, from the "
    "ratings at its start. Until the month is over, you see how things would stand if it ended now."
)
BY_EVENT = _(
    "Ratings are updated by event: all its games are rated together, on the day of the last one. "
    "Games outside an event are rated a day at a time. We rate an event of more than {days} days "
    "month by month, so that a new game does not rewrite a whole season.",
    days=LONGEST_EVENT.days,
)


def short_version(*blocks: Block) -> Section:
    return Section("short", _("The short version"), blocks)


def worked_example(*blocks: Block) -> Section:
    return Section("example", _("A worked example"), blocks)


def points_for_a_win(system: System, draws: bool, rating: int, *notes: Block) -> Section:
    own = system.regular(rating)
    rows: list[list[Words | str]] = [
        [figure(rating + gap), *changes(system, own, system.regular(rating + gap), draws)]
        for gap in GAPS
    ]
    lead = _(
        "That depends on who you beat. Here is what a single game does for an established "
        "player rated {rating}.",
        rating=rating,
    )
    table = Table([_("Opponent's rating"), *outcomes(draws).values()], rows)
    return Section("win", _("How many points do I get for a win?"), [lead, table, *notes])


def barely_moved(*reasons: Block) -> Section:
    lead = _(
        "Most likely you did about as well as your rating predicted. A rating moves on "
        "surprises, and beating someone far below you is no surprise."
    )
    return Section("barely-moved", _("Why did my rating barely move?"), [lead, *reasons])


def zero_sum(system: System, winner: State, loser: State, *reasons: Block) -> Section:
    after = play(system, winner, loser, 1)
    rows: list[list[Words | str]] = [
        [
            role,
            figure(state.rating or 0),
            str(state.games),
            shown_change(system, state, after.get(player)),
        ]
        for player, (role, state) in enumerate([(_("Winner"), winner), (_("Loser"), loser)])
    ]
    table = Table([_("In one game"), _("Rating"), _("Earlier games"), _("Change")], rows)
    return Section("zero-sum", _("Do I gain what my opponent loses?"), [*reasons, table])


def newcomer_rise(system: System, strength: int, *notes: Block) -> Section:
    ratings = [state.rating for state in even_record(system, strength, MILESTONE_MONTHS[-1])]
    rows: list[list[Words | str]] = []
    for months in MILESTONE_MONTHS:
        rating = ratings[months - 1]
        shown = _("unrated") if rating is None else figure(system.shown(rating))
        rows.append([n_games(months * GAMES_A_MONTH), shown])
    lead = _(
        "Picture a newcomer who is really as good as our regulars rated {strength}. They play "
        "{games} against them on one day each month, winning and losing by turns.",
        strength=strength,
        games=n_games(GAMES_A_MONTH),
    )
    shortcut = _("An organizer who knows a newcomer's strength can give them an opening rating.")
    table = Table([_("After"), _("Rating")], rows)
    return Section(
        "newcomer", _("How fast does a strong newcomer rise?"), [lead, table, *notes, shortcut]
    )


def floors(*rules: Block) -> Section:
    purpose = _(
        "A floor is a rating that you cannot fall through. It keeps a bad run from becoming "
        "a reason to stop coming. The price is that someone resting on a floor is rated a "
        "little too highly, and their opponents gain points that nobody lost."
    )
    return Section("floor", _("What is a floor for?"), [purpose, *rules])


def separate_pools() -> Section:
    text = _(
        "Each pool keeps its own ratings, from its own games and by its own rules. You can be "
        "in several, and a result in one never touches your rating in another."
    )
    return Section("pools", _("Each pool stands alone"), [text])


def other_ratings(*notes: Block) -> Section:
    text = _(
        "A rating only compares you with the people in the same pool. A federation or a "
        "website has other players, other games and often another starting point, so a "
        "difference of hundreds of points is ordinary, and neither number is wrong. Your "
        "rating here is not an official one, and is not reported to any federation."
    )
    title = _("Why is my online or federation rating different?")
    return Section("elsewhere", title, [text, *notes])


def small_print(*points: Block) -> Section:
    unplayed = _("Byes, forfeits and games marked unrated change neither a rating nor a count.")
    return Section("left-out", _("What these rules leave out"), [*points, unplayed])


def in_practice(*advice: Block) -> Section:
    return Section(
        "practice",
        _("What it means in practice"),
        [
            *advice,
            _(
                "Ratings wobble with luck. Look at where yours has been over a season, and "
                "don't read much into a small gap or one bad evening."
            ),
            _(
                "If a result was entered wrongly, tell an organizer. Once it is corrected, "
                "every rating since is worked out again."
            ),
        ],
    )
