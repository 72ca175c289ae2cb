"""How a system declares the numbers that a pool may change."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from .words import Words
from .words import say as _

# (lowest rating, K) in rising order; the first band starts at 0.
KBands = tuple[tuple[int, int], ...]


class SettingError(ValueError):
    def __init__(self, problem: Words, key: str | None = None) -> None:
        super().__init__(f"{key}: {problem}" if key else str(problem))
        self.problem = problem
        self.key = key


@dataclass(frozen=True, kw_only=True)
class Setting:
    label: Words
    help: Words | None = None
    # A heading that related settings share on the form.
    group: Words | None = None
    # A change from a date on may not alter it.
    whole_history: bool = False

    def parse(self, value: Any) -> Any:
        """Read the value as it is stored in JSON or typed on a command line."""
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class Number(Setting):
    low: float
    high: float
    whole: bool = True
    optional: bool = False

    def parse(self, value: Any) -> float | None:
        if self.optional and value in (None, "", "none"):
            return None
        try:
            number = float(value)
        except (TypeError, ValueError, OverflowError):
            number = math.nan
        if not self.low <= number <= self.high or (self.whole and not number.is_integer()):
            span = {"low": f"{self.low:g}", "high": f"{self.high:g}"}
            if self.whole:
                raise SettingError(_("Enter a whole number from {low} to {high}.", **span))
            raise SettingError(_("Enter a number from {low} to {high}.", **span))
        return int(number) if self.whole else number


@dataclass(frozen=True, kw_only=True)
class Choice(Setting):
    options: Mapping[str, Words]

    def parse(self, value: Any) -> str:
        if str(value) not in self.options:
            raise SettingError(_("Choose one of: {options}.", options=", ".join(self.options)))
        return str(value)


@dataclass(frozen=True, kw_only=True)
class Bands(Setting):
    """Typed as `0:32,1600:24,2000:16`."""

    def parse(self, value: Any) -> KBands:
        pairs = [band.split(":") for band in value.split(",")] if isinstance(value, str) else value
        try:
            bands = tuple(sorted((int(rating), int(k)) for rating, k in pairs))
        except (TypeError, ValueError, OverflowError):
            raise SettingError(_("Each band needs a rating and a K, both whole numbers.")) from None
        if not bands or bands[0][0] != 0:
            raise SettingError(_("The lowest band must start at 0."))
        if len(dict(bands)) < len(bands):
            raise SettingError(_("Two bands start at the same rating."))
        if not all(rating <= 5000 and 1 <= k <= 400 for rating, k in bands):
            raise SettingError(_("A band starts at 5000 or less and has a K from 1 to 400."))
        return bands


def setting(default: Any, declaration: Setting) -> Any:
    """A field of a system's dataclass."""
    return field(default=default, metadata={"setting": declaration})
