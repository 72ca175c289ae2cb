"""What happened, stored as a sentence's template and values, and worded when someone reads it."""

from datetime import date
from typing import Any

from django.utils.translation import gettext, ngettext

from .dates import short_date
from .numbers import grouped
from .systems.words import Words


def counted(count: int, one: str, many: str) -> list[Words]:
    """A part of a list, if there is anything to count."""
    return [Words(one, {"count": count}, many)] if count else []


def stored(fact: object) -> Any:
    """As JSON. A sentence that the catalogues no longer have is still read, in English."""
    match fact:
        case Words():
            values = {key: stored(value) for key, value in fact.values.items()}
            return {"says": fact.template, "plural": fact.plural, "values": values}
        case list():
            return list(map(stored, fact))
        case date():
            return {"day": fact.isoformat()}
    return fact if isinstance(fact, int | dict) else str(fact)


def worded(fact: Any) -> str:
    """Of one that is stored."""
    match fact:
        case {"says": says, "plural": plural, "values": values}:
            template = ngettext(says, plural, values["count"]) if plural else gettext(says)
            return template.format(**{key: worded(value) for key, value in values.items()})
        case {"day": day}:
            return short_date(date.fromisoformat(day))
        case list():
            return ", ".join(map(worded, fact))
    return grouped(fact) if isinstance(fact, int) else fact
