"""Who wins each of a season's awards, who came close, and who could not win it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from pools.facts import stored
from tournaments.format import chart_of
from tournaments.models import formats_with

from .figures import Campaign
from .models import Award, AwardKey, Season

MOST_ALSO_SHOWN = 2
SHORTEST_STREAK = 2


class Claim(NamedTuple):
    award: Award
    # Why it cannot win; empty for one that can.
    obstacle: str = ""


@dataclass(frozen=True)
class Contest:
    key: AwardKey
    title: str
    rule: str
    # Best first.
    claims: list[Claim]

    @property
    def eligible(self) -> list[Award]:
        return [claim.award for claim in self.claims if not claim.obstacle]

    @property
    def winners(self) -> list[Award]:
        """A tie is shared."""
        eligible = self.eligible
        return [award for award in eligible if award.value == eligible[0].value]

    @property
    def runners_up(self) -> list[Award]:
        return self.eligible[len(self.winners) :][:MOST_ALSO_SHOWN]

    @property
    def passed_over(self) -> list[Claim]:
        """Those who would win or share it, were they eligible."""
        winners = self.winners
        seen = {award.player_id for award in winners}
        passed_over = []
        for claim in self.claims:
            if winners and claim.award.value < winners[0].value:
                break
            if claim.obstacle and claim.award.player_id not in seen:
                seen.add(claim.award.player_id)
                passed_over.append(claim)
        return passed_over[:MOST_ALSO_SHOWN]


def contests(season: Season, campaigns: list[Campaign]) -> list[Contest]:
    least = season.least_games
    needs = ngettext("Needs %d game.", "Needs %d games.", least) % least
    highest = _("The highest rating at the season's end.")
    improved = _(
        "The largest gain, leaving out adjustments. A provisional player's gain and games count "
        "from their first rating that is not provisional."
    )
    upset = _("The win across the widest gap in ratings, neither of them provisional.")
    streak = _("The most wins in a row, and at least two.")
    in_band = _("The highest final rating among those whose opening rating was in this band.")
    found = [
        *_competitions(season),
        _contest(Award.Kind.HIGHEST, f"{highest} {needs}", _final_ratings(campaigns, least)),
        _contest(Award.Kind.IMPROVED, f"{improved} {needs}", _gains(campaigns, least)),
        _contest(Award.Kind.ACTIVE, _("The most rated games."), map(_activity, campaigns)),
        _contest(Award.Kind.UPSET, upset, _upsets(campaigns)),
        _contest(Award.Kind.STREAK, streak, _streaks(campaigns)),
    ]
    for low, under in season.band_ranges:
        claims = _in_band(campaigns, least, low, under)
        found.append(_contest(Award.Kind.BAND, f"{in_band} {needs}", claims, low, under))
    return found


def _competitions(season: Season) -> Iterator[Contest]:
    """Those that ended in it. Once it is closed, those that it then had."""
    tournaments = season.pool.tournaments.competitions().order_by("pk")
    if season.closed_on:
        tournaments = tournaments.filter(pk__in=season.awards.values("competition"))
    else:
        games = season.pool.games.not_void().filter(event=OuterRef("event"))
        played = Exists(games.filter(played_on__range=(season.starts_on, season.ends_on)))
        ended = ~Exists(games.filter(played_on__gt=season.ends_on))
        tournaments = tournaments.filter(
            played, Q(ended) | Q(kind__in=formats_with("spans_seasons"))
        )
    for tournament in tournaments:
        lines, name = chart_of(tournament).winners_on(season.ends_on), str(tournament)
        which = {"kind": Award.Kind.WINNER, "competition": tournament.pk, "competition_name": name}
        claims = [Claim(Award(player=line.entry.player, value=1, **which)) for line in lines]
        if claims or season.closed_on:
            rule = _("%s: first at the season's end.") % tournament.get_kind_display()
            yield Contest(Award(**which).key, name, rule, claims)


def _contest(
    kind: str, rule: str, claims: Iterable[Claim], low: int = 0, under: int = 0
) -> Contest:
    # Ties stay in order of id: an order by name would give a private one away.
    ranked = sorted(claims, key=lambda claim: -claim.award.value)
    for claim in ranked:
        claim.award.kind, claim.award.band_from, claim.award.band_under = kind, low, under
    award = Award(kind=kind, band_from=low, band_under=under)
    return Contest(award.key, award.title, rule, ranked)


def _claim(campaign: Campaign, value: int, obstacle: str = "", **figures: Any) -> Claim:
    return Claim(Award(player=campaign.player, value=value, figures=figures), obstacle)


def _too_few(games: int, least: int) -> str:
    if games >= least:
        return ""
    return _("%(games)d of the %(least)d games needed") % {"games": games, "least": least}


def _final_ratings(campaigns: Iterable[Campaign], least: int) -> Iterator[Claim]:
    for campaign in campaigns:
        if campaign.closing:
            obstacle = _too_few(campaign.games, least)
            yield _claim(campaign, campaign.closing.shown, obstacle, games=campaign.games)


def _gains(campaigns: list[Campaign], least: int) -> Iterator[Claim]:
    for campaign in campaigns:
        opening, improvement, closing = campaign.opening, campaign.improvement, campaign.closing
        # The table shows the whole change, so say why it is not the one that counts.
        if opening and closing and opening.provisional and closing.shown > opening.shown:
            why = (
                _("provisional until rated %d") % improvement.start
                if improvement
                else _("provisional")
            )
            yield _claim(campaign, closing.shown - opening.shown, why)
        if (
            improvement
            and closing
            and (gain := closing.shown - improvement.start - improvement.adjusted) > 0
        ):
            yield _claim(
                campaign,
                gain,
                _too_few(improvement.games, least),
                start=improvement.start,
                end=closing.shown,
                adjusted=improvement.adjusted,
                games=improvement.games,
            )


def _activity(campaign: Campaign) -> Claim:
    return _claim(campaign, campaign.games, record=str(campaign.record))


def _upsets(campaigns: list[Campaign]) -> Iterator[Claim]:
    """Each player's biggest."""
    by_id = {campaign.player.pk: campaign for campaign in campaigns}
    for campaign in campaigns:
        widest, biggest = 0, None
        for game, _day, opponent, score in campaign.outcomes:
            own = campaign.established.get(game)
            # A guest has no season here.
            other = by_id[opponent].established.get(game) if opponent in by_id else None
            if score == 1 and own is not None and other is not None and other - own > widest:
                widest = other - own
                biggest = _claim(campaign, widest, own=own, other=other)
                biggest.award.game_id, biggest.award.opponent = game, by_id[opponent].player
        if biggest:
            yield biggest


def _streaks(campaigns: list[Campaign]) -> Iterator[Claim]:
    for campaign in campaigns:
        run = campaign.best_run
        if len(run) >= SHORTEST_STREAK:
            yield _claim(campaign, len(run), days=stored(sorted({run[0].day, run[-1].day})))


def _in_band(campaigns: list[Campaign], least: int, low: int, under: int) -> Iterator[Claim]:
    for campaign in campaigns:
        opening, closing = campaign.opening, campaign.closing
        if opening and closing and low <= opening.shown < under:
            # A newcomer's starting rating says nothing of their strength.
            unrated = _("no rating when the season opened") if campaign.is_new else ""
            yield _claim(
                campaign,
                closing.shown,
                unrated or _too_few(campaign.games, least),
                start=opening.shown,
                end=closing.shown,
                games=campaign.games,
            )
