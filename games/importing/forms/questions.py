"""The questions that a plan leaves open."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games.importing.doubts import Doubt
from games.importing.people import NEW, RENAME, Name, NameQuestion, answer_for
from games.importing.plans import GamesPlan, Plan
from games.models import Standing
from games.repeats import Decision
from players.models import Player
from players.names import fold, name_key
from pools.models import Pool

# Any more come on the next page, once these are answered.
MOST_ASKED = 300
# Well within the number of fields that a request may have.
MOST_EVENTS_LISTED = 3000


class NamesForm(forms.Form):
    def __init__(self, data: Any, plan: Plan) -> None:
        super().__init__(data)
        self.plan = plan
        asked = [name for name in plan.names if name.question or name.answer]
        asked.sort(key=lambda name: (not name.is_open, name.question is not NameQuestion.SEVERAL))
        self.asked = asked[:MOST_ASKED]
        self._ratings = self._ratings_in_sight()
        for name in self.asked:
            choices = [(answer, self._label(other)) for answer, other in name.answers.items()]
            if name.question is NameQuestion.RESPELT:
                renamed = _("%(old)s, renamed to %(new)s") % {
                    "old": name.candidates[0],
                    "new": name.text,
                }
                choices.insert(0, (RENAME, renamed))
            self.fields[name.key] = forms.ChoiceField(
                choices=[*choices, (NEW, _("Somebody new"))],
                initial=name.answer or _likeliest(name),
                widget=forms.RadioSelect({"class": "form-check-input"}),
                error_messages={"required": _("Say who this is.")},
            )
        new = (name for name in plan.names if not name.player and not name.same_as)
        self.unknown = [
            name
            for name in new
            if name.question not in (NameQuestion.RESPELT, NameQuestion.SEVERAL)
        ]
        self._add_own_match()

    @property
    def questions(self) -> Iterator[tuple[Name, forms.BoundField]]:
        return ((name, self[name.key]) for name in self.asked)

    def clean(self) -> None:
        spelling, means = self.cleaned_data.get("spelling"), self.cleaned_data.get("means")
        if bool(spelling) != bool(means) or means == f"name-{spelling}":
            raise ValidationError(_("Choose a name from the file, and who else it means."))

    def answers(self) -> dict[str, str]:
        answers = {name.key: self.cleaned_data[name.key] for name in self.asked}
        if self.cleaned_data["spelling"]:
            answers[self.cleaned_data["spelling"]] = self.cleaned_data["means"]
        return answers

    def _add_own_match(self) -> None:
        """For a nickname, which is like no known name."""
        directory = self.plan.directory
        unknown = sorted(self.unknown, key=lambda name: name.text.casefold())
        members = [
            player
            for pk, player in directory.players.items()
            if pk in directory.members and not player.guest
        ]
        self.fields["spelling"] = forms.ChoiceField(
            label=_("This name"),
            choices=[("", ""), *((name.key, name.text) for name in unknown)],
            required=False,
        )
        groups = [
            (_("In this pool"), [(answer_for(player), str(player)) for player in members]),
            (_("New in the file"), [(answer_for(name), name.text) for name in unknown]),
        ]
        self.fields["means"] = forms.ChoiceField(
            label=_("is really"),
            choices=[("", ""), *(group for group in groups if group[1])],
            required=False,
        )

    def _ratings_in_sight(self) -> dict[int, list[str]]:
        """Where each candidate plays, which is what tells namesakes apart."""
        ids = [c.pk for name in self.asked for c in name.candidates if isinstance(c, Player)]
        pools = Pool.objects.visible_to(self.plan.viewer)
        standings = Standing.objects.filter(player__in=ids, pool__in=pools).order_by("pool")
        ratings = defaultdict(list)
        for player, pool, shown in standings.values_list("player", "pool__name", "shown"):
            ratings[player].append(f"{pool} {shown}" if shown else pool)
        return ratings

    def _label(self, other: Player | Name) -> str:
        if isinstance(other, Name):
            name, facts = other.text, [_("also in this file")]
            facts += [other.own_id] if other.own_id else []
        else:
            name = str(other) if other.pk in self.plan.directory.members else other.name
            facts = [*self._ratings.get(other.pk, []), f"#{other.pk}"]
            facts += [_("guest")] if other.guest else []
        facts += [f"FIDE {other.fide_id}"] if other.fide_id else []
        facts += [other.federation_id] if other.federation_id else []
        return " · ".join([name, *facts])


def _likeliest(name: Name) -> str | None:
    """The answer that is ticked to begin with."""
    if name.question is NameQuestion.SEVERAL:
        return None
    if name.question is NameQuestion.RESPELT:
        return RENAME
    if name.player:
        return answer_for(name.player)
    for answer, other in name.answers.items():
        # Jose Alvarez is all but certainly José Álvarez.
        if isinstance(other, Player) and name_key(fold(other.name)) == name_key(fold(name.text)):
            return answer
    return NEW


class DoubtsForm(forms.Form):
    def __init__(self, data: Any, plan: Plan) -> None:
        super().__init__(data)
        self.plan = plan
        self.asked = sorted(plan.doubts, key=lambda doubt: bool(doubt.decision))[:MOST_ASKED]
        decisions = {
            Decision.KEEP: _("The same game: keep it as it is"),
            Decision.CORRECT: _("The same game: correct it to match the file"),
            Decision.ADD: _("Another game: add it"),
        }
        for doubt in self.asked:
            self.fields[doubt.key] = forms.ChoiceField(
                choices=[
                    (decision, label)
                    for decision, label in decisions.items()
                    if not (doubt.alike and decision is Decision.CORRECT)
                ],
                initial=doubt.decision,
                required=False,
                widget=forms.RadioSelect({"class": "form-check-input"}),
            )
        self.fields["rest"] = forms.ChoiceField(
            label=_("For every row not answered above"),
            choices=[("", ""), *decisions.items()],
            required=False,
        )

    @property
    def questions(self) -> Iterator[tuple[Doubt, list[str], forms.BoundField]]:
        return ((doubt, self.plan.sides(doubt.game), self[doubt.key]) for doubt in self.asked)

    def answers(self) -> dict[str, str]:
        answers = {doubt.key: self.cleaned_data["rest"] for doubt in self.plan.open_doubts}
        answers |= {d.key: answer for d in self.asked if (answer := self.cleaned_data[d.key])}
        return {key: answer for key, answer in answers.items() if answer}


class ExtrasForm(forms.Form):
    """What a file offers besides its games or players. The page draws the boxes."""

    opening_ratings = forms.BooleanField(required=False)
    provisional = forms.BooleanField(required=False)
    all_events = forms.BooleanField(required=False)

    def __init__(self, data: Any, plan: Plan) -> None:
        super().__init__(data)
        self.keys = (
            [proposal.key for proposal in plan.events] if isinstance(plan, GamesPlan) else []
        )
        self.unlisted = set(self.keys[MOST_EVENTS_LISTED:]) & set(plan.choices.events)
        self.fields["events"] = forms.Field(required=False, widget=forms.MultipleHiddenInput)

    def kept_events(self) -> list[str]:
        ticked = {*self.cleaned_data["events"], *self.unlisted}
        return [key for key in self.keys if self.cleaned_data["all_events"] or key in ticked]
