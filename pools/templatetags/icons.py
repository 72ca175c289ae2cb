from functools import cache

from django import template
from lucide.templatetags.lucide import lucide

register = template.Library()


@register.simple_tag
@cache
def icon(name: str) -> str:
    """Decoration beside a word, so hidden from screen readers."""
    return lucide(name, size=18, aria_hidden="true", **{"class": "icon"})
