"""Games as PGN: tags and a result, with no moves."""

from collections.abc import Iterator

from games.results import Result

from .contents import Contents, ExportedAdjustment, ExportedItem, ExportedPlayer

Tags = dict[str, str | int | None]

_ENDINGS = {
    Result.WHITE: "1-0",
    Result.DRAW: "1/2-1/2",
    Result.BLACK: "0-1",
    Result.WHITE_FORFEIT_WIN: "1-0",
    Result.BLACK_FORFEIT_WIN: "0-1",
}
_FORFEITED_BY = {
    Result.WHITE_FORFEIT_WIN: "black",
    Result.BLACK_FORFEIT_WIN: "white",
    Result.DOUBLE_FORFEIT: "both",
}
UNKNOWN = "?"


def pgn_text(contents: Contents, site: str) -> Iterator[str]:
    for item in contents.items():
        # The standard's seven tags come first, in this order.
        tags: Tags = {
            "Event": UNKNOWN,
            "Site": site,
            "Date": item.day.isoformat().replace("-", "."),
        }
        tags |= {"Round": UNKNOWN, "White": UNKNOWN, "Black": UNKNOWN, "Result": "*"}
        tags |= {name: value for name, value in _tags(item).items() if value not in (None, "")}
        lines = "".join(f'[{name} "{_escaped(str(value))}"]\n' for name, value in tags.items())
        yield f"{lines}\n{_movetext(item)}\n\n"


def _tags(item: ExportedItem) -> Tags:
    if isinstance(item, ExportedAdjustment):
        return _side("White", item.player) | {"Adjustment": item.points, "Reason": item.reason}
    return {
        "Event": item.event,
        "Round": item.round,
        "Result": _movetext(item),
        **_side("White", item.white),
        **_side("Black", item.black),
        "Score": item.score,
        "Rated": "yes" if item.rated and item.result.played else "no",
        # Of the standard's list, this is the one that chess programs use for a no-show.
        "Termination": None if item.result.played else "abandoned",
        "Forfeit": _FORFEITED_BY.get(item.result),
    }


def _side(side: str, person: ExportedPlayer) -> Tags:
    return {
        side: person.name,
        f"{side}ClubId": person.club_id,
        f"{side}FideId": person.fide_id,
        f"{side}Elo": person.rating,
    }


def _movetext(item: ExportedItem) -> str:
    return "*" if isinstance(item, ExportedAdjustment) else _ENDINGS.get(item.result, "*")


def _escaped(value: str) -> str:
    return " ".join(value.split()).replace("\\", "\\\\").replace('"', '\\"')
