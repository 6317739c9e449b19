"""Is this a legal answer for OPTICS?

The answer is the order of a walk, and each row's reachability. No max_eps limits the walk. It may
start anywhere, and break ties in any way, so we follow it and check two things at each step:

    the point's reachability is the least max(core distance of p, d(p, point)) over the points p
    before it, which is infinite for the first;
    no point that is still waiting could have been reached more easily.

Under the variant excludes_self, a core distance is that to the min_points-th nearest other point.

>>> inf = float("inf")
>>> check_optics([[0], [1], [5]], [2, 1, 0], [1, 4, inf], min_points=2).ok
True
>>> check_optics([[0], [1], [5]], [0, 2, 1], [inf, 1, 5], min_points=2).reason
'step 1 goes to point 2, with reachability 5, but point 1 is waiting with 1'
"""

from collections.abc import Iterable
from math import inf
from typing import Any

from ..core.checks import as_list
from ..core.options import as_integer
from ..dissimilarity.metrics import Metric
from ..neighbors.inputs import Data
from .exact_space import ExactSpace
from .nearby import Frontier, Nearby, linking_radius
from .precision import as_precision
from .verdict import Illegal, Verdict, as_index, reading_answer, shown, verdict_of


def check_optics(
    data: Data, order: Iterable[int], reachability: Iterable[float], min_points: int, *,
    metric: Metric = "euclidean", excludes_self: bool = False, rtol: float = 1e-9,
    precision: str = "float64",
) -> Verdict:  # fmt: skip
    """Does each step go to a point that is most easily reached? `reachability` is by row."""
    needed = as_integer(min_points, "min_points") + bool(excludes_self)
    nearby = Nearby(ExactSpace(data, metric), as_precision(precision, rtol))
    return verdict_of(verify_optics, (order, reachability), nearby, needed)


def verify_optics(answer: Any, nearby: Nearby, needed: int) -> None:
    """Raise Illegal unless the answer is a legal walk. `needed` counts the point itself."""
    order, claimed = _read(answer, len(nearby))
    frontier = _frontier(nearby, needed)
    for step, p in enumerate(order):
        easiest = frontier.easiest()
        if nearby.low(frontier.best[p]) > nearby.high(frontier.best[easiest]):
            costs = [max(frontier.leaving[q], nearby.between(q, p)) for q in order[:step]]
            goes = f"step {step} goes to point {p}, with reachability {shown(min(costs))}"
            waiting = f"point {easiest} is waiting with {shown(frontier.best[easiest])}"
            raise Illegal(f"{goes}, but {waiting}")
        if not nearby.low(right := frontier.best[p]) <= claimed[p] <= nearby.high(right):
            given = f"point {p}, at step {step}, is given reachability {shown(claimed[p])}"
            if right == inf:
                raise Illegal(f"{given}, but no core point comes before it, so that is infinite")
            q = frontier.source[p]
            source = f"point {q}, whose core distance is {shown(frontier.leaving[q])}"
            raise Illegal(f"{given}, but it has {shown(right)}, from {source}")
        frontier.visit(p)


def only_walk(nearby: Nearby, needed: int) -> tuple[list[int], list[float]] | None:
    """The walk that starts at row 0, if it meets no tie."""
    frontier = _frontier(nearby, needed)
    order, reachability = [0], [inf] * len(nearby)
    while len(order) < len(nearby):
        frontier.visit(order[-1])
        order.append(p := frontier.easiest())
        reachability[p], frontier.best[p] = frontier.best[p], -inf
        runner_up = frontier.best[frontier.easiest()] if len(order) < len(nearby) else inf
        if nearby.low(runner_up) <= nearby.high(reachability[p]):
            return None
    return order, reachability


def _frontier(nearby: Nearby, needed: int) -> Frontier:
    """No legal step costs more than the linking radius, but for rounding error."""
    cores = nearby.core_distances(needed)
    radius = nearby.high(nearby.high(nearby.high(linking_radius(nearby, cores))))
    return Frontier(nearby, cores, [0.0] * len(nearby), radius)


def _read(answer: Any, n: int) -> tuple[list[int], list[float]]:
    with reading_answer():
        parts = [as_list(part, "each part of the answer") for part in as_list(answer, "the answer")]
        rows, values = parts if len(parts) == 2 else ([], [])
        order, claimed = list(map(float, rows)), list(map(float, values))
    if len(order) != n or len(claimed) != n:
        raise Illegal(f"the answer must be an order and reachabilities, with {n} numbers in each")
    steps = [as_index(row, f"step {step} of the order", n) for step, row in enumerate(order)]
    if missed := set(range(n)) - set(steps):
        raise Illegal(f"the order leaves out point {min(missed)}")
    return steps, claimed
