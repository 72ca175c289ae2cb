from django import template
from django.urls import reverse
from django.utils.html import format_html

from players.viewer import Viewer
from pools.models import Pool

register = template.Library()


@register.filter
def organizes(viewer: Viewer, pool: Pool) -> bool:
    return viewer.organizes(pool.pk)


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
