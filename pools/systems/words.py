"""What a system says about itself and its arithmetic, as data that any page can render."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Words:
    """A sentence kept apart from its values, so that the site can translate it."""

    template: str
    values: Mapping[str, object] = field(default_factory=dict)
    # The form for a count other than one, where `values` has a `count`.
    plural: str = ""

    def render(
        self,
        translate: Callable[[str], str] = str,
        translate_plural: Callable[[str, str, int], str] | None = None,
        local: Callable[[str], str] = str,
    ) -> str:
        """`local` writes a figure as the reader does."""

        def shown(value: object) -> object:
            if isinstance(value, Words):
                return value.render(translate, translate_plural, local)
            return local(str(value)) if isinstance(value, str | float) else value

        values: dict[str, Any] = {key: shown(value) for key, value in self.values.items()}
        if not self.plural:
            template = translate(self.template)
        elif translate_plural:
            template = translate_plural(self.template, self.plural, values["count"])
        else:
            template = translate(self.template if values["count"] == 1 else self.plural)
        return template.format(**values)

    def __str__(self) -> str:
        return self.render()


def say(template: str, /, **values: object) -> Words:
    """`scripts/translate` finds it under this name, or as `_`."""
    return Words(template, values)


def ngettext(singular: str, plural: str, count: int, /, **values: object) -> Words:
    """`say`, for a sentence with a `{count}` in it."""
    return Words(singular, {"count": count, **values}, plural)


def n_games(count: int) -> Words:
    return ngettext("{count} game", "{count} games", count)


def n_points(count: int) -> Words:
    return ngettext("{count} point", "{count} points", count)


def n_days(count: int) -> Words:
    return ngettext("{count} day", "{count} days", count)


def n_months(count: int) -> Words:
    return ngettext("{count} month", "{count} months", count)


@dataclass(frozen=True)
class Step:
    """One line of a player's arithmetic: `formula`, typed into a calculator, gives `value`."""

    label: Words
    value: str
    formula: str = ""
    why: Words | None = None
    # The other player in the one game that this step is about; the page supplies the name.
    opponent: int | None = None
    # What could give away a birth year is shown to the pool's organizers alone.
    private: bool = False
    private_why: bool = False


Working = dict[int, list[Step]]


@dataclass(frozen=True)
class Formula:
    text: str


@dataclass(frozen=True)
class Table:
    headings: Sequence[Words]
    rows: Sequence[Sequence[Words | str]]


@dataclass(frozen=True)
class Example:
    """Worked arithmetic, shown side by side under each player's heading."""

    players: Sequence[tuple[Words, Sequence[Step]]]


Block = Words | Formula | Table | Example


@dataclass(frozen=True)
class Section:
    key: str
    title: Words
    blocks: Sequence[Block]
