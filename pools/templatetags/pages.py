"""Tags that any page may use, some in place of Django's own."""

from functools import cache
from uuid import uuid4

from django import template
from django.template import defaulttags
from django.template.base import Parser, Token
from django.template.defaulttags import CsrfTokenNode
from django.urls import reverse
from django.utils.html import format_html
from lucide.templatetags.lucide import lucide

from players.templatetags.names import viewer_of
from players.viewer import Viewer
from pools import sharing
from pools.languages import languages, lowered
from pools.models import Pool
from pools.sending import TICKET
from pools.turns import give_way

register = template.Library()


@register.filter
def organizes(viewer: Viewer, pool: Pool) -> bool:
    return viewer.organizes(pool.pk)


@register.simple_tag(takes_context=True)
def shows_ratings(context: template.Context, pool: Pool | None = None) -> bool:
    return (pool or context["pool"]).shows_ratings_to(viewer_of(context))


@register.simple_tag(takes_context=True)
def tab(context: template.Context, url_name: str, label: str, on_phones: str = "") -> str:
    """A link in a pool's navigation, marked on its own page and on the pages below it."""
    pool = context["pool"]
    address = reverse(url_name, args=[pool.slug])
    if on_phones:
        label = format_html(
            '<span class="wide">{}</span><span class="narrow">{}</span>', label, on_phones
        )
    here = context["request"].path
    if here == address or (here.startswith(address) and address != pool.get_absolute_url()):
        return format_html('<a href="{}" aria-current="page">{}</a>', address, label)
    return format_html('<a href="{}">{}</a>', address, label)


@register.simple_tag
@cache
def icon(name: str) -> str:
    """Decoration beside a word, so hidden from screen readers."""
    return lucide(name, size=18, aria_hidden="true", **{"class": "icon"})


@register.simple_tag(takes_context=True)
def csrf_token(context: template.RequestContext) -> str:
    """In place of Django's tag, which no form can leave out: its field, and the form's ticket."""
    ticket = context.request.POST.get(TICKET) or uuid4().hex
    # Firefox would put the old one back on reloading the page.
    field = '{}<input type="hidden" name="{}" value="{}" autocomplete="off">'
    return format_html(field, CsrfTokenNode().render(context), TICKET, ticket)


class GiveWay(template.Node):
    def render(self, context: template.Context) -> str:
        give_way()
        return ""


@register.tag("for")
def loop_that_gives_way(parser: Parser, token: Token) -> template.Node:
    """Django's own. A page spends most of its time in loops."""
    loop = defaulttags.do_for(parser, token)
    loop.nodelist_loop.append(GiveWay())  # type: ignore[arg-type]
    return loop


register.filter(sharing.is_local)


@register.simple_tag(takes_context=True)
def public_address(context: template.Context, path: str) -> str:
    return sharing.public_address(context["request"], path)


register.simple_tag(sharing.passwords_travel, name="is_online")
register.filter(lowered)
register.simple_tag(languages, name="offered_languages")
