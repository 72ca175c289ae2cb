"""A competition's table as a file."""

from players.viewer import Viewer
from tournaments.format import Format

from .downloads.tables import DataTable


def standings_table(chart: Format, viewer: Viewer, after: int | None = None) -> DataTable:
    table = chart.table(after)
    further = chart.further_columns(table, after)
    rows = [
        [line.entry.number, viewer.name(line.entry.player), line.points, *values]
        for line, *values in zip(table.lines, *further.values(), strict=True)
    ]
    return DataTable(["number", "name", "points", *further], rows)
