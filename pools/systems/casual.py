"""A game site's scheme: fixed steps for newcomers, then Elo, and no rating for mismatches."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from .banded import FLOOR, K_BANDS, PROVISIONAL_GAMES, BandedElo
from .base import State
from .bookkeeping import rating_of
from .elo import START
from .explanations import elo_page
from .explanations.examples import outcomes
from .periods import Played
from .settings import KBands, Number, setting
from .steps import limited, score_step, signed
from .words import Section, Step, Table, Words, Working, n_points
from .words import say as _


def _step(default: int, label: Words) -> int:
    group = _("Points for a provisional game")
    return setting(default, Number(label=label, group=group, low=-400, high=400))


@dataclass(frozen=True)
class Casual(BandedElo):
    key = "casual"
    title = _("Casual ladder")
    suits = _("Friendly groups: newcomers move in round steps, and mismatches are not rated.")

    start: int = setting(1500, START)
    provisional_games: int = setting(20, PROVISIONAL_GAMES)
    k_bands: KBands = setting(((0, 32), (2100, 24), (2400, 16)), K_BANDS)  # noqa: RUF009
    floor: int | None = setting(100, FLOOR)
    max_gap: int | None = setting(
        400,
        Number(
            label=_("Widest gap that is rated"),
            help=_("A game between players further apart is not rated. Empty rates every game."),
            low=1,
            high=5000,
            optional=True,
        ),
    )
    max_change: int = setting(
        50, Number(label=_("Most that one game can move a rating"), low=1, high=400)
    )
    higher_win: int = _step(30, _("Beating a lower-rated player"))
    higher_draw: int = _step(-20, _("Drawing with a lower-rated player"))
    higher_loss: int = _step(-50, _("Losing to a lower-rated player"))
    equal_win: int = _step(40, _("Beating an equal"))
    equal_draw: int = _step(0, _("Drawing with an equal"))
    equal_loss: int = _step(-40, _("Losing to an equal"))
    lower_win: int = _step(50, _("Beating a higher-rated player"))
    lower_draw: int = _step(20, _("Drawing with a higher-rated player"))
    lower_loss: int = _step(-50, _("Losing to a higher-rated player"))

    def why_unrated(self, own: State, opponent: State) -> Words | None:
        if self.max_gap is None or abs(rating_of(own) - rating_of(opponent)) <= self.max_gap:
            return None
        return _("The players were more than {gap} apart.", gap=n_points(self.max_gap))

    def rate(
        self, games: Sequence[Played], before: Mapping[int, State], working: Working | None = None
    ) -> dict[int, State]:
        (game,) = games
        if self.why_unrated(before[game.white], before[game.black]):
            return {}
        return super().rate(games, before, working)

    def k_for(self, rating: float, games: int) -> int:
        return self.band_k(rating)

    def fixed_step(self, lead: float, score: float) -> int:
        """The points for a provisional player who is rated `lead` above the opponent."""
        if lead > 0:
            row = self.higher_loss, self.higher_draw, self.higher_win
        elif lead < 0:
            row = self.lower_loss, self.lower_draw, self.lower_win
        else:
            row = self.equal_loss, self.equal_draw, self.equal_win
        return row[int(2 * score)]

    def change(
        self, rating: float, games: int, opponent: float, score: float, steps: list[Step] | None
    ) -> int:
        if games >= self.provisional_games:
            change = super().change(rating, games, opponent, score, steps)
        else:
            change = self.fixed_step(rating - opponent, score)
            if steps is not None:
                why = self.why_k(rating, games)
                steps += [score_step(score), Step(_("Fixed step"), signed(change), why=why)]
        return int(limited(change, self.max_change, steps))

    def explain(self, draws: bool = True) -> list[Section]:
        notes, rules = [], []
        limit = _("No game moves a rating by more than {most}.", most=n_points(self.max_change))
        trade = elo_page.trade({k for _lowest, k in self.k_bands})
        if self.provisional_games:
            notes += [
                elo_page.provisional_note(self),
                _("Until then, fixed steps take the formula's place."),
            ]
            rules.append(self._fixed_steps(draws))
            trade = _(
                "Not always. A provisional player moves by a fixed step, whatever happens to the "
                "opponent. Two established players trade points evenly when they have the same K."
            )
        if self.max_gap is not None:
            gap = n_points(self.max_gap)
            notes.append(_("A game between players more than {gap} apart is not rated.", gap=gap))
            mismatch = _(
                "A gap of exactly {gap} is rated. Anything wider leaves both ratings alone, and "
                "we have chosen not to count such a game among a player's rated games either.",
                gap=gap,
            )
            rules.append(Section("mismatches", _("Mismatches"), [mismatch]))
        k_table = Table([_("Player"), _("K")], elo_page.band_rows(self))
        return elo_page.sections(
            self, draws, notes, [elo_page.K_MEANS, k_table, limit], trade, *rules
        )

    def _fixed_steps(self, draws: bool) -> Section:
        rows: list[list[Words | str]] = [
            [name, *(signed(self.change(lead, 0, 0, score, None)) for score in outcomes(draws))]
            for name, lead in [(_("Higher"), 1), (_("Equal"), 0), (_("Lower"), -1)]
        ]
        text = _(
            "In your first {games}, all that matters is the result and whether your rating is "
            "above or below your opponent's. Each player goes by their own count of games.",
            games=elo_page.first_games(self.provisional_games),
        )
        table = Table([_("Your rating is"), *outcomes(draws).values()], rows)
        return Section("steps", _("Fixed steps for new players"), [text, table])
