from uuid import uuid4

from django import template
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html

from pools.sending import TICKET

register = template.Library()


@register.simple_tag(takes_context=True)
def csrf_token(context: template.RequestContext) -> str:
    """In place of Django's tag, which no form can leave out: its field, and the form's ticket."""
    ticket = context.request.POST.get(TICKET) or uuid4().hex
    # Firefox would put the old one back on reloading the page.
    field = '{}<input type="hidden" name="{}" value="{}" autocomplete="off">'
    return format_html(field, CsrfTokenNode().render(context), TICKET, ticket)
