from django import template

from clubrating.help import SECTIONS, TASKS, address_of

register = template.Library()


@register.simple_tag(takes_context=True)
def help_address(context: template.Context) -> str:
    """The section that explains this page, or else the start of Help."""
    name = getattr(context["request"].resolver_match, "url_name", "")
    kind = getattr(context.get("tournament"), "kind", "")
    return address_of(SECTIONS.get(f"{kind}:{name}") or SECTIONS.get(name, TASKS[0]))
