from django import template

from clubrating.help import FORMATS_PAGES, SECTIONS, TASKS, address_of

register = template.Library()


@register.simple_tag(takes_context=True)
def help_address(context: template.Context) -> str:
    """The section that explains this page, or else the start of Help."""
    name = getattr(context["request"].resolver_match, "url_name", "")
    own = getattr(context.get("chart"), "help_section", "") if name in FORMATS_PAGES else ""
    return address_of(own or SECTIONS.get(name, TASKS[0]))
