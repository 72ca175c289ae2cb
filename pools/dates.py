"""Which dates a club can mean."""

from datetime import date
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils import dateformat, timezone
from django.utils.translation import gettext as _

# Older than any recorded game of chess, and younger than a year typed with two digits.
EARLIEST = date(1400, 1, 1)


def plausible(day: date) -> None:
    if not EARLIEST <= day < date(3000, 1, 1):
        raise ValidationError(_("Check the year. It has four digits, such as 2025."))


def not_in_future(day: date) -> None:
    """By the club's clock, which requests and commands make the current time zone."""
    plausible(day)
    if day > timezone.localdate():
        raise ValidationError(_("That date is in the future."))


def short_date(day: date) -> str:
    # Translators: a pattern of Django's `date` filter, as are the others like it.
    return dateformat.format(day, _("j M Y"))


class DateInput(forms.DateInput):
    input_type = "date"

    def __init__(self, attrs: dict[str, Any] | None = None) -> None:
        super().__init__(attrs, format="%Y-%m-%d")
