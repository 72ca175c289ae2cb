"""The cheapest way to pair everybody, and who then takes White."""

from collections.abc import Callable, Mapping, Sequence
from itertools import combinations

from tournaments.arbiter.crosstable import Colour


def cheapest_pairs(
    players: Sequence[int], cost: Callable[[int, int], int], cost_of_resting: Mapping[int, int]
) -> tuple[list[tuple[int, int]], int | None]:
    """The pairs, and who is left over from an odd field: always one of `cost_of_resting`."""
    # Here, as every command would otherwise wait for it to load.
    import networkx as nx

    rest = object()
    graph = nx.Graph()
    graph.add_weighted_edges_from((a, b, cost(a, b)) for a, b in combinations(players, 2))
    if len(players) % 2:
        graph.add_weighted_edges_from((n, rest, price) for n, price in cost_of_resting.items())
    pairs, resting = [], None
    for a, b in nx.min_weight_matching(graph):
        if rest in (a, b):
            resting = a if b is rest else b
        else:
            pairs.append((min(a, b), max(a, b)))
    return sorted(pairs), resting


def surplus_of_whites(colours: Sequence[Colour]) -> int:
    return colours.count(Colour.WHITE) - colours.count(Colour.BLACK)


def claim_to_white(colours: Sequence[Colour]) -> tuple[int, ...]:
    """Greater for whoever has had Black more often or, failing that, more lately."""
    last_three = [1 if colour is Colour.BLACK else -1 for colour in reversed(colours[-3:])]
    return (-surplus_of_whites(colours), *last_three, *[0] * (3 - len(last_three)))
