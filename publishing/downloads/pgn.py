"""Games as PGN: tags and a result, with no moves."""

from collections.abc import Iterator

from games.results import Result

from .contents import AdjustmentEntry, Contents, Entry, Person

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
    for entry in contents.entries():
        # The standard's seven tags come first, in this order.
        tags: Tags = {
            "Event": UNKNOWN,
            "Site": site,
            "Date": entry.day.isoformat().replace("-", "."),
        }
        tags |= {"Round": UNKNOWN, "White": UNKNOWN, "Black": UNKNOWN, "Result": "*"}
        tags |= {name: value for name, value in _tags(entry).items() if value not in (None, "")}
        lines = "".join(f'[{name} "{_escaped(str(value))}"]\n' for name, value in tags.items())
        yield f"{lines}\n{_movetext(entry)}\n\n"


def _tags(entry: Entry) -> Tags:
    if isinstance(entry, AdjustmentEntry):
        return _side("White", entry.player) | {"Adjustment": entry.points, "Reason": entry.reason}
    return {
        "Event": entry.event,
        "Round": entry.round,
        "Result": _movetext(entry),
        **_side("White", entry.white),
        **_side("Black", entry.black),
        "Rated": "yes" if entry.rated and entry.result.played else "no",
        # Of the standard's list, this is the one that chess programs use for a no-show.
        "Termination": None if entry.result.played else "abandoned",
        "Forfeit": _FORFEITED_BY.get(entry.result),
    }


def _side(side: str, person: Person) -> Tags:
    return {side: person.name, f"{side}ClubId": person.id, f"{side}FideId": person.fide_id}


def _movetext(entry: Entry) -> str:
    return "*" if isinstance(entry, AdjustmentEntry) else _ENDINGS.get(entry.result, "*")


def _escaped(value: str) -> str:
    return " ".join(value.split()).replace("\\", "\\\\").replace('"', '\\"')
