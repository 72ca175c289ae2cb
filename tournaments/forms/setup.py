"""Forms for a tournament itself and for who is in it."""

import re
from datetime import timedelta
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from players.models import Player
from pools.dates import DateInput, plausible
from pools.editing import SHOWN, EditForm
from pools.models import RATING_RANGE, Pool
from pools.roster import PlayerField, Roster
from tournaments.arbiter.crosstable import Colour, Outcome
from tournaments.arbiter.tiebreaks import TieBreak
from tournaments.models import BYES, MOST_ROUNDS, Entry, Kind
from tournaments.wallchart import Wallchart
from tournaments.words import TIE_BREAKS

MOST_LISTS = 10
REGULAR = timedelta(days=120)


class LimitsField(forms.CharField):
    """Numbers typed in a row, such as "1400, 1800" or "U12 U16"."""

    def __init__(self, highest: int, **kwargs: Any) -> None:
        self.highest = highest
        super().__init__(required=False, max_length=100, **kwargs)

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[int]:
        text = super().clean(value)
        limits = sorted({int(digits) for digits in re.findall("[0-9]+", text)})
        if text and not (
            0 < len(limits) <= MOST_LISTS and 0 < limits[0] <= limits[-1] <= self.highest
        ):
            raise ValidationError(
                gettext("Type up to %(most)d numbers from 1 to %(highest)d, with commas between."),
                params={"most": MOST_LISTS, "highest": self.highest},
            )
        return limits


class TournamentForm(EditForm, forms.Form):
    name = forms.CharField(label=_("Name"), max_length=200)
    kind = forms.ChoiceField(
        label=_("Format"),
        choices=[choice for choice in Kind.choices if choice[0] != Kind.CLUB_NIGHT],
        widget=forms.RadioSelect,
    )
    starts_on = forms.DateField(label=_("First day"), widget=DateInput, validators=[plausible])
    planned_rounds = forms.IntegerField(label=_("Rounds"), min_value=1, max_value=MOST_ROUNDS)
    first_colour = forms.ChoiceField(label=_("In round 1, the top seed has"))
    rating_bands = LimitsField(
        5000, label=_("Rating bands"), help_text=_("1400, 1800 lists those under each rating.")
    )
    age_groups = LimitsField(
        120,
        label=_("Age groups"),
        help_text=_(
            "12, 16 lists those under each age on 1 January; 50 or more lists seniors. Only "
            "organizers see these lists."
        ),
    )

    def __init__(self, data: Any, tournament: Any, is_paired: bool = False) -> None:
        initial = {name: getattr(tournament, name) for name in self.base_fields}
        initial |= {
            f"tie_break_{n}": code for n, code in enumerate(tournament.chosen_tie_breaks, 1)
        }
        super().__init__(data, initial=initial)
        self.instance, pool = tournament, tournament.pool
        sides = [(Colour.WHITE.value, pool.first_side), (Colour.BLACK.value, pool.second_side)]
        self.fields["first_colour"].choices = sides  # type: ignore[attr-defined]
        if is_paired:
            self.fields["kind"].disabled = self.fields["first_colour"].disabled = True
            if not tournament.is_swiss:
                self.fields["planned_rounds"] = forms.IntegerField(disabled=True)
        choices = [("", "–"), *((code.value, words.name) for code, words in TIE_BREAKS.items())]
        for place in range(1, len(TieBreak) + 1):
            self.fields[f"tie_break_{place}"] = forms.ChoiceField(
                label=gettext("Tie-break %d") % place, choices=choices, required=False
            )

    def tie_break_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if name.startswith("tie_break_")]

    def clean(self) -> None:
        data, chosen = self.cleaned_data, []
        for field in self.tie_break_fields():
            if not (code := data.pop(field.name, "")):
                continue
            if code in chosen:
                self.add_error(field.name, _("That one is in the list already."))
            elif data.get("kind") != Kind.SWISS and not TieBreak(code).suits_round_robin:
                self.add_error(field.name, _("Buchholz cannot separate players in a round robin."))
            chosen.append(code)
        data["chosen_tie_breaks"] = chosen
        data.pop(SHOWN)


class PlayersForm(forms.Form):
    """Ticks for the pool's players. Only those changed count, so two organizers can both tick."""

    ticked = forms.TypedMultipleChoiceField(coerce=int, required=False)
    ticked_before = forms.TypedMultipleChoiceField(coerce=int, required=False)

    def __init__(self, data: Any, roster: Roster, entered: list[Player]) -> None:
        super().__init__(data)
        self.pool: Pool = roster.pool
        self.entered = {player.pk for player in entered}
        members = Player.objects.filter(memberships__pool=self.pool)
        self.players = {player.pk: player for player in [*members, *entered]}
        for name in ("ticked", "ticked_before"):
            self.fields[name].choices = [(pk, pk) for pk in self.players]  # type: ignore[attr-defined]
        self.fields["stranger"] = PlayerField(roster, label=_("Someone else"), required=False)

    def shown_as_ticked(self) -> set[int]:
        return set(self.cleaned_data.get("ticked", ())) if self.is_bound else self.entered

    def shown_as_ticked_before(self) -> set[int]:
        return set(self.cleaned_data.get("ticked_before", ())) if self.is_bound else self.entered

    def groups(self) -> tuple[list[Player], list[Player]]:
        """The regulars and the rest. A small pool is all regulars."""
        standings = self.pool.standings.filter(last_played__lt=timezone.localdate() - REGULAR)
        idle = set(standings.values_list("player", flat=True)) if len(self.players) > 40 else set()
        gone = set(self.pool.memberships.filter(archived=True).values_list("player", flat=True))
        always = self.entered | self.shown_as_ticked()
        listed = [player for pk, player in self.players.items() if pk in always or pk not in gone]
        regulars = [player for player in listed if player.pk in always or player.pk not in idle]
        return regulars, [p for p in listed if p.pk in idle and p.pk not in always]

    def added(self) -> list[Player]:
        stranger = self.cleaned_data["stranger"]
        ticked = self.shown_as_ticked() - self.shown_as_ticked_before()
        return [self.players[pk] for pk in sorted(ticked)] + ([stranger] if stranger else [])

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

    def __init__(self, data: Any, chart: Wallchart, entry: Entry) -> None:
        byes = {f"round_{bye.round}": bye.outcome for bye in chart.byes if bye.entry == entry}
        super().__init__(data, initial={"rating": entry.rating, **byes})
        if not chart.tournament.is_swiss:
            return
        paired = {board.round.number for board in chart.boards_of(entry)}
        for number in range(1, chart.tournament.planned_rounds + 1):
            is_past = number <= chart.rounds_paired
            if number in paired or (entry.withdrawn and not is_past):
                continue
            choices = [
                (code, name)
                for code, name in BYES.items()
                if is_past or code != Outcome.PAIRING_BYE
            ]
            self.fields[f"round_{number}"] = forms.ChoiceField(
                label=gettext("Round %d") % number,
                choices=[("", _("Did not play") if is_past else _("Plays")), *choices],
                required=False,
            )
        others = [other for other in chart.entries if other != entry]
        self.fields["apart"] = EntryField(others, label=_("Keep apart from"), required=False)

    def changed_byes(self) -> dict[int, str]:
        rounds = (name for name in self.changed_data if name.startswith("round_"))
        return {int(name.removeprefix("round_")): self.cleaned_data[name] for name in rounds}
