from collections.abc import Iterable
from dataclasses import replace

from .systems.words import Step


def public_steps(steps: Iterable[Step]) -> list[Step]:
    """Without whatever could give away a birth year."""
    return [
        replace(step, why=None) if step.private_why else step for step in steps if not step.private
    ]
