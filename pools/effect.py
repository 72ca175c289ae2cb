"""What one result does to one player, in the calculator and in the imaginary season."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from .systems.words import Step, Words


@dataclass(frozen=True)
class Effect:
    name: str
    before: int | None
    after: int | None
    # Each with the opponent whom it is about, if it is about one game of several.
    steps: Sequence[tuple[Step, str]]
    why_unrated: Words | None

    @property
    def points(self) -> int | None:
        return None if self.before is None or self.after is None else self.after - self.before

    @property
    def rated_points(self) -> int | None:
        """None, not 0, where the rating stays because the game is not rated."""
        return None if self.why_unrated and not self.points else self.points

    @property
    def change_step(self) -> Step | None:
        return next((step for step, _name in self.steps if step.label.template == "Change"), None)


def public_steps(steps: Iterable[Step]) -> list[Step]:
    """Without whatever could give away a birth year."""
    return [
        replace(step, why=None) if step.private_why else step for step in steps if not step.private
    ]
