"""A form for any system's settings, made from what the system declares."""

from collections.abc import Iterator
from datetime import date
from itertools import groupby
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from .dates import DateInput, plausible
from .editing import EditForm
from .models import Pool
from .numbers import DecimalInput
from .systems.base import System
from .systems.replay import can_follow
from .systems.settings import Bands, Choice, Number, Setting, SettingError
from .templatetags.figures import words

SPARE_BANDS = 2


class BandsInput(forms.Widget):
    """A row for each band, and spare ones."""

    template_name = "pools/bands_input.html"
    use_fieldset = True

    def format_value(self, value: Any) -> Any:
        return [*value, *[("", "")] * SPARE_BANDS]

    def value_from_datadict(self, data: Any, files: Any, name: str) -> list[tuple[str, str]]:
        rows = zip(data.getlist(f"{name}_from"), data.getlist(f"{name}_k"), strict=False)
        return [row for row in rows if any(row)]

    def id_for_label(self, id_: str) -> str:
        return ""


class SettingField(forms.Field):
    def __init__(self, setting: Setting, initial: Any) -> None:
        self.setting = setting
        super().__init__(
            label=words(setting.label),
            help_text=words(setting.help),
            initial=initial,
            required=False,
            widget=self._widget(),
        )

    def _widget(self) -> forms.Widget:
        match self.setting:
            case Number(low=low, high=high, whole=True):
                return forms.NumberInput({"min": low, "max": high})
            case Number():
                return DecimalInput()
            case Choice(options=options):
                return forms.Select(choices=[(key, words(text)) for key, text in options.items()])
            case Bands():
                return BandsInput()
        return forms.TextInput()

    def to_python(self, value: Any) -> Any:
        try:
            return self.setting.parse(value)
        except SettingError as error:
            raise ValidationError(words(error.problem)) from None


class RulesForm(EditForm, forms.Form):
    starts_on = forms.DateField(
        label=_("From"),
        required=False,
        widget=DateInput,
        validators=[plausible],
        help_text=_(
            "Leave it empty to apply what you change here to the whole history. With a date, "
            "earlier games keep their rules. Either way, changes planned for later still come."
        ),
    )
    reason = forms.CharField(label=_("Reason, for the change log"), required=False, max_length=200)

    def __init__(self, data: Any, pool: Pool, offered: System, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.pool = pool
        self.offered = offered
        for key, setting in offered.declared().items():
            self.fields[key] = SettingField(setting, getattr(offered, key))

    def also_shown(self) -> object:
        return list(self.pool.rules.values_list("starts_on", "preset", "settings"))

    def groups(self) -> Iterator[tuple[str, list[forms.BoundField]]]:
        declared = self.offered.declared()
        for heading, keys in groupby(declared, lambda key: words(declared[key].group)):
            yield heading, [self[key] for key in keys]

    def clean(self) -> None:
        if self.errors:
            return
        try:
            self.system = self.offered.from_settings(
                {key: self.cleaned_data[key] for key in self.offered.declared()}
            )
        except SettingError as error:
            self.add_error(error.key, words(error.problem))
            return
        starts_on: date | None = self.cleaned_data["starts_on"]
        if starts_on and not can_follow(self.system, self.pool.rulebook.first):
            self.add_error(
                "starts_on",
                _("The system and its rating period can only change for the whole history."),
            )
