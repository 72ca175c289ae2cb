"""A night or a round as plain text for the group chat, with the names that a visitor sees."""

from datetime import date
from itertools import groupby

from django.utils.translation import gettext as _

from games.scoring import NOTATION
from players.models import Player
from players.viewer import Viewer
from pools.templatetags.figures import signed

from .format import Format
from .models import Board
from .standings import Standings


def chat_summary(chart: Format, address: str) -> str:
    name, tournament = Viewer().label, chart.tournament
    paragraphs = [[f"{tournament} · {chart.pool.name}"]]
    standings = Standings(chart)

    def told(white: Player, result: str, black: Player) -> str:
        return f"{name(white)} {NOTATION[result]} {name(black)}"

    boards = _boards_to_tell(chart)
    for round_, its_boards in groupby(boards, key=lambda board: board.round):
        games = [told(b.sides[0].player, b.result, b.sides[1].player) for b in its_boards]
        paragraphs.append([str(round_), *games])
    days = [game.played_on for board in boards if (game := board.counted_game)]
    side_games = standings.side_games.filter(played_on__gte=min(days, default=date.min))
    if games := [told(game.white, game.result, game.black) for game in side_games]:
        paragraphs.append([_("Side games"), *games])
    scores, in_brief = [], chart.in_brief(name)
    paragraphs += in_brief
    for line in () if in_brief else standings.lines:
        played, change = line.values.get("games"), line.values.get("rating_change")
        if line.place and (played or line.points):
            points = standings.table.columns[0].shown(line.points)
            if not chart.is_competition:
                # Not "1/2", which reads as a draw.
                tally = _("%(points)s from %(games)d") % {"points": points, "games": played}
                text = f"{name(line.entry.player)} {tally}"
            else:
                text = f"{line.place}. {name(line.entry.player)} {points}"
            scores.append(text if change is None else f"{text} ({signed(change)})")
    if scores:
        has_changes = "rating_change" in standings.lines[0].values
        paragraphs.append(
            [_("Scores and rating changes") if has_changes else _("Standings"), *scores]
        )
    return "\n\n".join("\n".join(lines) for lines in [*paragraphs, [address]])


def _boards_to_tell(chart: Format) -> list[Board]:
    """The latest day of play or the latest round with results; of a club night, all of it."""
    played = [board for board in chart.boards if board.result]
    if chart.any_order:
        days = {board: game.played_on for board in played if (game := board.counted_game)}
        latest = max(days.values(), default=None)
        return [board for board, day in days.items() if day == latest]
    return [b for b in played if not chart.is_competition or b.round == played[-1].round]
