"""How a game can end."""

from enum import StrEnum


class Result(StrEnum):
    WHITE = "1-0"
    DRAW = "1/2"
    BLACK = "0-1"
    WHITE_FORFEIT_WIN = "+/-"
    BLACK_FORFEIT_WIN = "-/+"
    DOUBLE_FORFEIT = "-/-"

    @property
    def played(self) -> bool:
        """False for a forfeit, which is never rated."""
        return self in _PLAYED


_PLAYED = frozenset({Result.WHITE, Result.DRAW, Result.BLACK})

_MIRRORED: dict[str, Result] = {
    Result.WHITE: Result.BLACK,
    Result.BLACK: Result.WHITE,
    Result.WHITE_FORFEIT_WIN: Result.BLACK_FORFEIT_WIN,
    Result.BLACK_FORFEIT_WIN: Result.WHITE_FORFEIT_WIN,
}
# What may be typed for each. A colon does as a dash. static/js/results.js is given these too.
SPELLINGS = {
    Result.WHITE: ("1-0", "1"),
    Result.DRAW: (
        "1/2",
        "=",
        "5",
        ".5",
        "0.5",
        "½",
        "draw",
        "1/2-1/2",
        "½-½",
        ".5-.5",
        "0.5-0.5",
        "=-=",
    ),
    Result.BLACK: ("0-1", "0"),
    Result.WHITE_FORFEIT_WIN: ("+/-", "+", "+-", "+--"),
    Result.BLACK_FORFEIT_WIN: ("-/+", "-+", "--+"),
    Result.DOUBLE_FORFEIT: ("-/-", "--", "---"),
}
_PLAIN = str.maketrans({":": "-", "–": "-", "−": "-", ",": ".", " ": None})


def typed_result(text: str) -> Result | None:
    """Only what can mean one thing. A score such as 7-11 is left for a person to say who won."""
    plain = text.lower().translate(_PLAIN)
    return next((result for result, ways in SPELLINGS.items() if plain in ways), None)


def mirrored(result: str) -> str:
    """As the other side would write it."""
    return _MIRRORED.get(result, result)
