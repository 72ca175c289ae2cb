"""A rating that comes with nothing else is taken for an established one."""

from typing import Any

from pools.models import Pool
from pools.systems.base import MOST_PROVISIONAL_GAMES

ANY_RATING = 1500


def established_opening(pool: Pool) -> dict[str, Any]:
    """The fewest earlier games that the pool's rules call established, or a regular's deviation."""
    systems = (pool.rulebook.first, pool.system)
    regular = pool.rulebook.first.regular(ANY_RATING)
    enough = (
        games
        for games in range(MOST_PROVISIONAL_GAMES + 2)
        if not any(system.is_provisional(regular._replace(games=games)) for system in systems)
    )
    values = {"games": next(enough, 0), "deviation": regular.deviation}
    return {key: value for key, value in values.items() if value}
