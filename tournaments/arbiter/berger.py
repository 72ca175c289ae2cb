"""Round-robin schedules by the Berger tables (FIDE C.05, annex 1)."""

RoundPairs = list[tuple[int, int]]


def schedule(players: int, *, double: bool = False) -> list[RoundPairs]:
    """Each round's (White, Black) by starting number. In an odd field one player rests."""
    seats = players + players % 2
    rounds = [
        [pair for pair in _round(seats, number) if max(pair) <= players]
        for number in range(1, seats)
    ]
    if not double:
        return rounds
    return_games = [[(black, white) for white, black in pairs] for pairs in rounds]
    # Otherwise someone would have one colour three times running where the cycles join.
    rounds[-2:] = reversed(rounds[-2:])
    return rounds + return_games


def _round(seats: int, number: int) -> RoundPairs:
    def wrap(seat: int) -> int:
        return (seat - 1) % (seats - 1) + 1

    pivot = wrap((number - 1) * seats // 2 + 1)
    first_board = (pivot, seats) if number % 2 else (seats, pivot)
    return [first_board, *((wrap(pivot + i), wrap(pivot - i)) for i in range(1, seats // 2))]
