"""Forms for who is in a tournament."""

from collections.abc import Set
from datetime import timedelta
from functools import cached_property
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from players.models import Player
from pools.dates import short_date
from pools.editing import EditForm
from pools.models import RATING_RANGE, Pool
from pools.roster import PlayerField, Roster
from tournaments import arrivals
from tournaments.arbiter.crosstable import Outcome
from tournaments.format import Format
from tournaments.models import Entry


class PlayersForm(forms.Form):
    """Ticks for the pool's players. Only those changed count, so two organizers can both tick."""

    ticked = forms.TypedMultipleChoiceField(coerce=int, required=False)
    ticked_before = forms.TypedMultipleChoiceField(coerce=int, required=False)
    # Listed first, however long they have been away.
    regulars: Set[int] = frozenset()

    def __init__(self, data: Any, roster: Roster, entered: list[Player]) -> None:
        super().__init__(data)
        self.pool: Pool = roster.pool
        self.entered = {player.pk for player in entered}
        members = Player.objects.filter(memberships__pool=self.pool, guest=False)
        self.players = {player.pk: player for player in [*members, *entered]}
        for name in ("ticked", "ticked_before"):
            self.fields[name].choices = [(pk, pk) for pk in self.players]  # type: ignore[attr-defined]
        self.fields["stranger"] = PlayerField(roster, label=_("Someone else"), required=False)

    def shown_as_ticked(self) -> set[int]:
        return set(self.cleaned_data.get("ticked", ())) if self.is_bound else self.entered

    def shown_as_ticked_before(self) -> set[int]:
        return set(self.cleaned_data.get("ticked_before", ())) if self.is_bound else self.entered

    def groups(self) -> tuple[list[Player], list[Player]]:
        """The regulars and the rest."""
        idle = arrivals.idle(self.pool, len(self.players))
        gone = set(self.pool.memberships.filter(archived=True).values_list("player", flat=True))
        always = self.entered | self.shown_as_ticked() | self.regulars
        listed = [player for pk, player in self.players.items() if pk in always or pk not in gone]
        regulars = [player for player in listed if player.pk in always or player.pk not in idle]
        return regulars, [p for p in listed if p.pk in idle and p.pk not in always]

    @cached_property
    def last_time(self) -> tuple[str, set[int]]:
        """What to call it, and who came."""
        day, players = arrivals.last_time(self.pool)
        if day is None or arrivals.tonight() - day == timedelta(weeks=1):
            return gettext("Same as last week"), players
        return gettext("Same as %s") % short_date(day), players

    def added(self) -> list[Player]:
        stranger = self.cleaned_data["stranger"]
        ticked = self.shown_as_ticked() - self.shown_as_ticked_before()
        return [self.players[pk] for pk in sorted(ticked)] + ([stranger] if stranger else [])

    def chosen(self) -> list[Player]:
        """With those who have come since the page was opened, and without those who have gone."""
        added = self.added()
        stayed = (self.players[pk] for pk in sorted(self.entered))
        return [player for player in stayed if player not in added + self.removed()] + added

    def removed(self) -> list[Player]:
        return [self.players[pk] for pk in self.shown_as_ticked_before() - self.shown_as_ticked()]


class EntryField(forms.TypedChoiceField):
    """One of some entries, on an organizer's page."""

    def __init__(self, entries: list[Entry], **kwargs: Any) -> None:
        by_id = {str(entry.pk): entry for entry in entries}
        by_name = sorted(entries, key=lambda entry: entry.player.search_key)
        choices = [("", "–"), *((entry.pk, str(entry.player)) for entry in by_name)]
        super().__init__(choices=choices, coerce=by_id.get, empty_value=None, **kwargs)


class EntryForm(EditForm, forms.Form):
    rating = forms.IntegerField(
        label=_("Rating for this tournament"),
        required=False,
        validators=RATING_RANGE,
        help_text=_("For seeding, rating bands and performance. It changes no rating in the pool."),
    )

    def __init__(self, data: Any, chart: Format, entry: Entry) -> None:
        byes = {
            f"round_{bye.round}": bye.reason or bye.outcome
            for bye in chart.byes
            if bye.entry == entry
        }
        super().__init__(data, initial={"rating": entry.rating, "number": entry.number, **byes})
        if chart.seeds_on_entry:
            self.fields["number"] = forms.IntegerField(
                label=_("Place at the start"), min_value=1, max_value=len(chart.entries)
            )
        if not chart.bye_choices:
            return
        paired = {board.round.number for board in chart.boards_of(entry)}
        first = entry.first_round if chart.takes_all_comers else 1
        for number in range(first, (chart.tournament.last_round or chart.rounds_paired + 1) + 1):
            is_past = number <= chart.rounds_paired
            if number in paired or (entry.withdrawn and not is_past):
                continue
            choices = [
                (code, name)
                for code, name in chart.bye_choices.items()
                if is_past or code != Outcome.PAIRING_BYE
            ]
            self.fields[f"round_{number}"] = forms.ChoiceField(
                label=gettext("Round %d") % number,
                choices=[("", _("Did not play") if is_past else _("Plays")), *choices],
                required=False,
            )
        if chart.takes_requests:
            others = [other for other in chart.entries if other != entry]
            self.fields["apart"] = EntryField(others, label=_("Keep apart from"), required=False)

    def changed_byes(self) -> dict[int, str]:
        rounds = (name for name in self.changed_data if name.startswith("round_"))
        return {int(name.removeprefix("round_")): self.cleaned_data[name] for name in rounds}
