"""What a system says about itself and its arithmetic, as data that any page can render."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Words:
    """A sentence kept apart from its values, so that the site can translate it."""

    template: str
    values: Mapping[str, object] = field(default_factory=dict)

    def render(self, translate: Callable[[str], str] = str) -> str:
        values = {
            key: value.render(translate) if isinstance(value, Words) else value
            for key, value in self.values.items()
        }
        return translate(self.template).format(**values)

    def __str__(self) -> str:
        return self.render()


def say(template: str, /, **values: object) -> Words:
    """Import this as `_`, the name that `makemessages` looks for."""
    return Words(template, values)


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
