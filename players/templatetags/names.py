"""A page shows names as the request's viewer sees them, unless its context has a `viewer`."""

from django import template
from django.urls import reverse
from django.utils.html import format_html

from players.models import Player
from players.viewer import Viewer

register = template.Library()


def viewer_of(context: template.Context) -> Viewer:
    return context.get("viewer") or context["request"].viewer


def link_to(player: Player, viewer: Viewer, pool_slug: str) -> str:
    address = reverse("player", args=[pool_slug, player.pk])
    return format_html('<a class="name" href="{}">{}</a>', address, viewer.label(player))


@register.simple_tag(takes_context=True)
def player_name(context: template.Context, player: Player) -> str:
    return viewer_of(context).label(player)


@register.simple_tag(takes_context=True)
def player_link(context: template.Context, player: Player, pool_slug: str = "") -> str:
    return link_to(player, viewer_of(context), pool_slug or context["pool"].slug)


def public_name_tag(player: Player, viewer: Viewer) -> str:
    """For those who see a private player's name: what everyone else sees."""
    if not (player.is_private and viewer.knows(player)):
        return ""
    # A member's label would cost a search for namesakes, which a pseudonym does not have.
    name = Viewer().label(player) if player.guest else Viewer().name(player)
    return format_html('<span class="tag">{}</span>', name)


@register.simple_tag(takes_context=True)
def known_as(context: template.Context, player: Player) -> str:
    """Not where it would be on every line."""
    is_usual = getattr(context.get("pool"), "private_newcomers", False)
    return "" if is_usual else public_name_tag(player, viewer_of(context))
