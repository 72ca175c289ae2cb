import django_tables2 as tables
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from games.changes import Change, with_changes
from games.models import Game
from players.models import Player
from players.templatetags.names import link_to
from pools.dates import short_date
from pools.tables import PoolTable, styled
from pools.templatetags.figures import change


def result_link(game: Game) -> str:
    note = (
        gettext("void") if game.voided else pgettext("a game", "unrated") if not game.rated else ""
    )
    return format_html(
        '<a class="result{}" href="{}">{}</a>{}',
        " void" if game.voided else "",
        game.get_absolute_url(),
        game.notation.replace(" ", "\n"),  # On a phone, each set has a line.
        format_html('<small class="result-note">{}</small>', note) if note else "",
    )


def game_change(moved: Change | None) -> str:
    """Beside one game, a whole period's change must say so, or a winner may seem to lose points."""
    if moved is None or moved.points is None:
        return ""
    if not moved.of_period:
        return change(moved.points)
    return format_html(
        '{} <span class="period">{}</span>', change(moved.points), gettext("in period")
    )


class GamesTable(PoolTable):
    date = tables.Column(
        _("Date"),
        "played_on",
        order_by=("played_on", "position", "pk"),
        attrs=styled("date-cell quiet"),
    )
    white = tables.Column(attrs=styled("first-side"))
    result = tables.Column(_("Result"), orderable=False, attrs=styled("centre"))
    black = tables.Column(attrs=styled("second-side"))
    event = tables.Column(_("Event"), orderable=False, default="", attrs=styled("wide quiet"))

    class Meta:
        order_by = "-date"

    def load(self, records: list[Game]) -> None:
        self.lines = {line.game.pk: line for line in with_changes(records, viewer=self.viewer)}
        self.columns["white"].column.verbose_name = self.pool.sides[0]
        self.columns["black"].column.verbose_name = self.pool.sides[1]
        if not any(game.event_id for game in records):
            self.columns.hide("event")

    def order_white(self, games: QuerySet[Game], descending: bool) -> tuple[QuerySet[Game], bool]:
        return self._by_name(games, "white__", descending), True

    def order_black(self, games: QuerySet[Game], descending: bool) -> tuple[QuerySet[Game], bool]:
        return self._by_name(games, "black__", descending), True

    def render_date(self, record: Game) -> str:
        recap = reverse("recap", args=[self.pool.slug, record.played_on])
        return format_html('<a href="{}">{}</a>', recap, short_date(record.played_on))

    def render_white(self, record: Game) -> str:
        return self._side(record.white, self.lines[record.pk].white)

    def render_black(self, record: Game) -> str:
        return self._side(record.black, self.lines[record.pk].black)

    def render_result(self, record: Game) -> str:
        return result_link(record)

    def _by_name(self, games: QuerySet[Game], side: str, descending: bool) -> QuerySet[Game]:
        name = self.viewer.sort_key(side)
        return games.order_by(name.desc() if descending else name.asc(), "-played_on", "-pk")

    def _side(self, player: Player, moved: Change | None) -> str:
        link = link_to(player, self.viewer, self.pool.slug)
        return format_html("{} <small>{}</small>", link, game_change(moved))
