"""What `prepare` changed, carried in the prepared state's memo so that a receipt can show it."""

from typing import NamedTuple, Self

from .base import State


class Idleness(NamedTuple):
    # The rating or deviation as the player's last game left it.
    was: float
    # In days or months, as the system counts.
    length: int

    @property
    def memo(self) -> str:
        return f"{float(self.was)} {self.length}"

    @classmethod
    def of(cls, prepared: State) -> Self | None:
        if not prepared.memo:
            return None
        was, length = prepared.memo.split()
        return cls(float(was), int(length))
