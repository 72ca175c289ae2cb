"""A night or a round as plain text for the group chat, with the names that a visitor sees."""

from django.utils.translation import gettext as _

from games.scoring import NOTATION
from players.viewer import Viewer
from pools.templatetags.figures import score, signed

from .standings import Standings
from .wallchart import Wallchart


def chat_summary(chart: Wallchart, address: str) -> str:
    name, tournament = Viewer().name, chart.tournament
    paragraphs = [[f"{tournament.name} · {chart.pool.name}"]]
    for number, round_ in chart.rounds.items():
        games = [
            f"{name(board.sides[0].player)} {NOTATION[board.result]} {name(board.sides[1].player)}"
            for board in chart.boards_in(number)
            if board.result
        ]
        if games and (tournament.is_night or round_ == chart.current_round):
            paragraphs.append([str(round_), *games])

    scores = []
    for line in Standings(chart).lines:
        if line.standing and (line.games or line.standing.points):
            points = score(line.standing.points)
            if tournament.is_night:
                # Not "1/2", which reads as a draw.
                tally = _("%(points)s from %(games)d") % {"points": points, "games": line.games}
                text = f"{name(line.entry.player)} {tally}"
            else:
                text = f"{line.standing.place}. {name(line.entry.player)} {points}"
            scores.append(text if line.change is None else f"{text} ({signed(line.change)})")
    if scores:
        paragraphs.append([_("Scores and rating changes"), *scores])
    return "\n\n".join("\n".join(lines) for lines in [*paragraphs, [address]])
