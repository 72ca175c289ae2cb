from django import template

from pools import sharing

register = template.Library()
register.filter(sharing.is_local)


@register.simple_tag(takes_context=True)
def public_address(context: template.Context, path: str) -> str:
    return sharing.public_address(context["request"], path)
