from django import template
from django.template import defaulttags
from django.template.base import Parser, Token

from pools.turns import give_way

register = template.Library()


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
