"""The club's language is for what is made for everyone, and English for what programs read."""

from contextlib import AbstractContextManager

from django.conf import settings
from django.utils import translation


def languages() -> list[tuple[str, str]]:
    """Each under its own name."""
    return list(settings.LANGUAGES)


def documented_form() -> AbstractContextManager[None]:
    return translation.override(settings.LANGUAGE_CODE)


def lowered(label: object) -> str:
    """For the middle of a sentence, where German keeps a noun's capital."""
    return str(label) if str(translation.get_language()).startswith("de") else str(label).lower()
