"""Handing over a file, and correcting how it was read."""

import codecs
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

from django import forms
from django.core.exceptions import ValidationError
from django.utils.html import format_html
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _
from xlsxwriter.utility import xl_col_to_name

from games.importing.choices import ANSWERS
from games.importing.code_pages import ENCODINGS, Garbled, label, spellings_by_page
from games.importing.models import Kind
from games.importing.plans import Plan, with_code_page
from games.reading import limits
from games.reading.dates import EARLIEST_YEAR, LATEST_YEAR, DateOrder
from games.reading.delimited import SEPARATORS
from games.reading.errors import (
    DateOrderUnclear,
    NilNilUnclear,
    ReadError,
    Unclear,
    WinnerUnclear,
    YearUnknown,
)
from games.reading.game_files import read_games
from games.reading.records import FileFormat, Layout, Options
from games.reading.roles import GAME_ROLES, ROSTER_ROLES, Role
from games.reading.roster import read_roster
from pools.dates import DateInput, not_in_future, short_date

DATE_ORDERS = {
    DateOrder.DMY: _("Day first"),
    DateOrder.MDY: _("Month first"),
    DateOrder.YMD: _("Year first"),
}
# After a change to one of these, the old columns mean nothing.
CUTTING = {"kind", "separator", "sheet"}


class FileForm(forms.Form):
    """Cleaning sets `content` and `file_name`."""

    file = forms.FileField(label=_("Choose a file"), required=False)
    text = forms.CharField(
        label=_("Or paste cells from a spreadsheet"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 4, "spellcheck": "false", "wrap": "off"}),
    )

    def clean(self) -> None:
        if self.errors:
            return
        file, text = self.cleaned_data["file"], self.cleaned_data["text"]
        if bool(file) == bool(text.strip()):
            raise ValidationError(_("Choose a file or paste some cells, but not both."))
        # The byte-order mark leaves no doubt about the encoding of what was pasted.
        self.content = file.read(limits.MAX_BYTES + 1) if file else text.encode("utf-8-sig")
        self.file_name = file.name[-100:] if file else ""
        try:
            self.read()
        except ReadError as error:
            raise ValidationError(str(error)) from None

    def read(self) -> None:
        raise NotImplementedError


class UploadForm(FileForm):
    kind = forms.ChoiceField(
        label=_("What does it list?"),
        choices=[(Kind.GAMES, _("Games")), (Kind.PLAYERS, _("Players and their opening ratings"))],
        initial=Kind.GAMES,
        widget=forms.RadioSelect,
    )

    def read(self) -> None:
        """Refuses only what no correction could make readable."""
        reader = read_games if self.cleaned_data["kind"] == Kind.GAMES else read_roster
        try:
            reader(self.content, with_code_page(Options()))
        except ReadError as error:
            if error.layout is None:
                raise


class OldRatingsForm(FileForm):
    def read(self) -> None:
        players = read_roster(self.content, with_code_page(Options())).players
        self.ratings = [[row.player.name, row.rating] for row in players if row.rating]
        if not self.ratings:
            raise ReadError(gettext("It needs a column of names and a column of ratings."))


class DateForm(forms.Form):
    default_date = forms.DateField(
        label=_("Date for rows without one"),
        required=False,
        validators=[not_in_future],
        widget=DateInput,
    )
    fill_dates_down = forms.BooleanField(
        label=_("An empty date means the one above it"), required=False
    )

    def __init__(self, data: Any, layout: Layout, options: Options) -> None:
        initial = {"default_date": options.default_date, "fill_dates_down": options.fill_dates_down}
        super().__init__(data, initial=initial)
        self.options = options
        if layout.format in (FileFormat.PGN, FileFormat.TRF) or Role.DATE not in layout.roles:
            del self.fields["fill_dates_down"]

    def corrected(self) -> Options:
        return replace(self.options, **self.cleaned_data)


class ReadingForm(DateForm):
    """Starts from what was detected. Only what the user changes is fixed from then on."""

    def __init__(
        self,
        data: Any,
        layout: Layout,
        options: Options,
        kind: str,
        error: ReadError | None,
        plan: Plan | None,
    ) -> None:
        super().__init__(data, layout, options)
        if kind == Kind.PLAYERS:
            self.fields.clear()
        self.layout = layout
        is_table = layout.format in (FileFormat.TEXT, FileFormat.WORKBOOK)
        if is_table:
            self._choice("kind", _("The file lists"), dict(Kind.choices), kind)
        if len(layout.sheets) > 1:
            self._choice("sheet", _("Sheet"), {name: name for name in layout.sheets}, layout.sheet)
        if layout.encoding:
            found = codecs.lookup(layout.encoding).name
            found = "utf-8" if found in ("ascii", "utf-8-sig") else found
            self._choice("encoding", _("Text encoding"), {found: label(found)} | ENCODINGS, found)
        if layout.format is FileFormat.TEXT:
            separators = {"": pgettext("from the file", "Work it out")} | {
                ascii(k): v for k, v in SEPARATORS.items()
            }
            self._choice("separator", _("Columns split by"), separators, ascii(layout.separator))
        if is_table:
            self.fields["header_row"] = forms.IntegerField(
                label=_("Headings in row (0 for none)"),
                min_value=0,
                max_value=limits.MAX_ROWS,
                initial=layout.header_row,
            )
            self._add_roles(GAME_ROLES if kind == Kind.GAMES else ROSTER_ROLES)
        if layout.date_order:
            self._choice("date_order", _("Dates"), DATE_ORDERS, layout.date_order)
        self._add_answers(plan.options if plan else options)
        self.asked = self._add_question(error, plan)

    @property
    def question(self) -> forms.BoundField | None:
        return self[self.asked] if self.asked else None

    @property
    def columns(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("column_")]

    @property
    def settings(self) -> list[forms.BoundField]:
        return [field for field in self if field not in self.columns and field.name != self.asked]

    def clean(self) -> None:
        roles = [role for role in self._roles() if role]
        if len(set(roles)) < len(roles):
            raise ValidationError(_("Two columns cannot hold the same thing."))

    def corrected(self) -> Options:
        changed = {name: self.cleaned_data[name] for name in self.changed_data}
        options = self.options
        if changed.keys() & CUTTING:
            options = replace(options, header_row=None, roles=None)
        elif any(name.startswith("column_") for name in changed):
            layout = self.layout
            options = replace(options, roles=self._roles(), header_row=layout.header_row)
            options = replace(options, separator=layout.separator, sheet=layout.sheet)
        if "separator" in changed:
            marks = {ascii(mark): mark for mark in SEPARATORS}
            changed["separator"] = marks.get(changed["separator"])
        for name in changed.keys() & ANSWERS:
            changed[name] = ANSWERS[name](changed[name]) if changed[name] else None
        if page := self.cleaned_data.get("code_page"):
            changed = {"encoding": None} | changed | {"code_page": page}
        return replace(options, **{k: v for k, v in changed.items() if hasattr(options, k)})

    def has_changed(self) -> bool:
        # To accept the names as they were read is an answer too.
        return super().has_changed() or self.asked == "code_page"

    def _add_answers(self, options: Options) -> None:
        """Those given before, which can still be changed."""
        if options.first_year:
            self.fields["first_year"] = _year(_("Year of the earliest date"), options.first_year)
        if options.no_result:
            choices = WinnerUnclear(self.layout).choices
            self._choice("no_result", _("Two names with no result"), choices, options.no_result)
        if options.nil_nil:
            self._choice("nil_nil", "0-0", NilNilUnclear(self.layout).choices, options.nil_nil)

    def _add_question(self, error: ReadError | None, plan: Plan | None) -> str:
        """Returns its field's name."""
        if isinstance(error, Garbled) or (plan and plan.asks_code_page):
            return self._ask_code_page(
                plan.accented_names if plan else cast(Garbled, error).names, is_doubted=plan is None
            )
        if isinstance(error, YearUnknown):
            self.fields[error.option] = _year(str(error))
        elif isinstance(error, DateOrderUnclear):
            days = {order: short_date(day) for order, day in error.choices.items()}
            hint = _("Every date in the file fits either way, so your answer settles them all.")
            self.fields[error.option] = _radios(_("Which day is “%s”?") % error.example, days, hint)
        elif isinstance(error, Unclear) and error.choices:
            self.fields[error.option] = _radios(str(error), error.choices)
        else:
            return ""
        return error.option

    def _ask_code_page(self, names: Sequence[str], is_doubted: bool) -> str:
        read_as = codecs.lookup(self.layout.encoding or "").name
        choices = {
            page: format_html('<span class="name">{}</span> <small>{}</small>', spelt, label(page))
            for page, spelt in spellings_by_page(names, read_as)
        }
        if not choices:
            return ""
        hint = _("The file does not say how it writes accents. Your answer is kept for next time.")
        field = self.fields["code_page"] = _radios(_("Which spelling is right?"), choices, hint)
        field.initial = read_as if read_as in choices and not is_doubted else None
        return "code_page"

    def _roles(self) -> tuple[Role | None, ...]:
        chosen = (self.cleaned_data.get(field.name) for field in self.columns)
        return tuple(Role(role) if role else None for role in chosen)

    def _add_roles(self, roles: dict[Role, Any]) -> None:
        for index, role in enumerate(self.layout.roles):
            title = _("Column %s") % xl_col_to_name(index)
            self._choice(f"column_{index}", title, {"": _("Not used")} | roles, role)

    def _choice(self, name: str, title: Any, choices: Mapping[Any, Any], found: Any) -> None:
        self.fields[name] = forms.ChoiceField(
            label=title,
            choices=dict(choices),
            initial=found if found in choices else "",
            required="" not in choices,
            widget=forms.Select({"class": "form-select"}),
        )


def _radios(question: Any, choices: Mapping[Any, Any], hint: Any = "") -> forms.Field:
    return forms.ChoiceField(
        label=question,
        help_text=hint,
        choices=dict(choices),
        widget=forms.RadioSelect,
        required=False,
    )


def _year(title: Any, initial: int | None = None) -> forms.Field:
    return forms.IntegerField(
        label=title, initial=initial, min_value=EARLIEST_YEAR, max_value=LATEST_YEAR, required=False
    )
