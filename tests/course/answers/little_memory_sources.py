"""Right answers to the exercises on little memory, written in different ways, as source text."""

LIMITED = """
def depth_limited(graph, start, goal, limit):
    path = []
    def visit(node, left):
        path.append(node)
        if node == goal:
            return list(path)
        result = None
        if left == 0:
            result = "cutoff"
        else:
            for near in graph[node]:
                if near not in path:
                    found = visit(near, left - 1)
                    if found == "cutoff":
                        result = found
                    elif found:
                        return found
        path.pop()
        return result
    return visit(start, limit)
"""
LIMITED_BY_STACK = """
def depth_limited(graph, start, goal, limit):
    stack, cut = [(start,)], False
    while stack:
        path = stack.pop()
        if path[-1] == goal:
            return path
        for near in graph.neighbors(path[-1]):
            if near in path:
                continue
            if len(path) > limit:
                cut = True
            else:
                stack.append((*path, near))
    return "cutoff" if cut else None
"""
LIMITED_BY_GENERATOR = """
def paths(graph, path, limit):
    yield path
    if len(path) <= limit:
        for near in sorted(set(graph.adj[path[-1]]) - set(path)):
            yield from paths(graph, path + [near], limit)

def depth_limited(graph, start, goal, limit):
    answer = None
    for path in paths(graph, [start], limit):
        if path[-1] == goal:
            return path
        if len(path) > limit:
            answer = "cutoff"
    return answer
"""
ROUNDS = """
def deepening(graph, start, goal):
    limit = 0
    while True:
        answer = depth_limited(graph, start, goal, limit)
        if answer != "cutoff":
            return answer
        limit += 1
"""
DEEPENING_BY_SIZE = """
def deepening(graph, start, goal):
    def visit(node, left, on_path):
        if node == goal:
            return [node]
        for near in graph[node] if left else ():
            if near not in on_path and (rest := visit(near, left - 1, on_path | {near})):
                return [node] + rest
    for limit in range(len(graph)):
        if route := visit(start, limit, {start}):
            return route
"""
DEEPENING_BY_ITERATORS = """
def deepening(graph, start, goal):
    if start == goal:
        return [start]
    limit, cut = 0, True
    while cut:
        limit, cut = limit + 1, False
        path = {start: iter(graph[start])}
        while path:
            near = next(path[next(reversed(path))], None)
            if near is None:
                path.popitem()
            elif near == goal:
                return [*path, near]
            elif near not in path:
                if len(path) < limit:
                    path[near] = iter(graph[near])
                else:
                    cut = True
"""
IDA = """
def ida_star(graph, start, goal, heuristic):
    path, inf = [start], float("inf")
    def visit(node, g, bound):
        f = g + heuristic(node, goal)
        if f > bound:
            return f
        if node == goal:
            return None
        over = []
        for near in graph[node]:
            if near not in path:
                path.append(near)
                result = visit(near, g + graph[node][near]["weight"], bound)
                if result is None:
                    return None
                if result < inf:
                    over.append(result)
                path.pop()
        return min(over, default=inf)
    bound = heuristic(start, goal)
    while True:
        result = visit(start, 0, bound)
        if result is None:
            return path
        if result == inf:
            return None
        bound = result
"""
IDA_BY_STACK = """
def ida_star(graph, start, goal, heuristic):
    bound = 0
    while bound is not None:
        stack, lowest = [(0, [start])], None
        while stack:
            g, path = stack.pop()
            f = g + heuristic(path[-1], goal)
            if f > bound:
                lowest = f if lowest is None else min(f, lowest)
                continue
            if path[-1] == goal:
                return path
            for _, near, cost in graph.edges(path[-1], data="weight"):
                if near not in path:
                    stack.append((g + cost, path + [near]))
        bound = lowest
"""
IDA_BY_GENERATOR = """
def ida_star(graph, start, goal, heuristic):
    def ends(path, g):
        f = g + heuristic(path[-1], goal)
        if f > bound or path[-1] == goal:
            yield f, path
            return
        edges = graph[path[-1]]
        for near in sorted(edges, key=lambda near: heuristic(near, goal)):
            if near not in path:
                yield from ends((*path, near), g + edges[near]["weight"])
    bound = heuristic(start, goal)
    while bound < float("inf"):
        lowest = float("inf")
        for f, path in ends((start,), 0):
            if f <= bound:
                return path
            lowest = min(lowest, f)
        bound = lowest
"""
DOUBLING = """
def ida_star_doubling(graph, start, goal, heuristic):
    bound, best = heuristic(start, goal), None
    while True:
        stack, lowest = [(0, [start])], float("inf")
        while stack:
            g, path = stack.pop()
            f = g + heuristic(path[-1], goal)
            if f > bound:
                lowest = min(f, lowest)
            elif path[-1] == goal:
                best, bound = path, g
            else:
                for near, edge in graph[path[-1]].items():
                    if near not in path:
                        stack.append((g + edge["weight"], path + [near]))
        if best or lowest == float("inf"):
            return best
        bound = max(lowest, 2 * bound)
"""
DOUBLING_BY_RECURSION = """
def ida_star_doubling(graph, start, goal, heuristic):
    def cheapest(path, g, bound):
        nonlocal cut
        if g + heuristic(path[-1], goal) >= bound:
            cut = True
            return bound, None
        if path[-1] == goal:
            return g, path
        best = None
        for near in graph[path[-1]]:
            if near not in path:
                cost = g + graph[path[-1]][near]["weight"]
                bound, route = cheapest(path + [near], cost, bound)
                best = route or best
        return bound, best
    bound, cut = 1, True
    while cut:
        cut = False
        if route := cheapest([start], 0, bound)[1]:
            return route
        bound *= 1.5
"""

# Right routes, by searches that break the rule.
BREADTH_FIRST = """
def deepening(graph, start, goal):
    routes, seen = [[start]], {start}
    while routes:
        route = routes.pop(0)
        if route[-1] == goal:
            return route
        for near in graph[route[-1]]:
            if near not in seen:
                seen.add(near)
                routes.append(route + [near])
"""
A_STAR = """
def ida_star(graph, start, goal, heuristic):
    from heapq import heappop, heappush
    heap = [(0, 0, [start])]
    while heap:
        _, g, path = heappop(heap)
        if path[-1] == goal:
            return path
        for near in graph[path[-1]]:
            if near not in path:
                cost = g + graph[path[-1]][near]["weight"]
                heappush(heap, (cost + heuristic(near, goal), cost, path + [near]))
"""
