"""The cheapest route under a rule by which a move's cost depends on the move before."""

import heapq
from collections.abc import Callable
from math import inf
from typing import Any

from kkgames.search.problem import Graph


def best_route(
    rule: Callable[[Graph, list[Any]], float], graph: Graph, start: Any, goal: Any
) -> list[Any] | None:
    heap: list[tuple[float, list[Any]]] = [(0, [start])]
    done = set()
    while heap and heap[0][0] < inf:
        _, route = heapq.heappop(heap)
        if route[-1] == goal:
            return route
        if (last_move := tuple(route[-2:])) not in done:
            done.add(last_move)
            for near in graph[route[-1]]:
                heapq.heappush(heap, (rule(graph, [*route, near]), [*route, near]))
    return None
