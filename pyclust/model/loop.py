"""EM's loop as the library runs it, and the choice among several starts.

EM climbs slowly, and only to a local maximum. So each start gets a short trial, and only the one
that is then ahead runs to the end.

Most trials need not be finished. EM's gains usually shrink from round to round. So a trial is
unlikely to end above its promise, which is what it would reach if every round that is left gained
as much as the last. We always give the next round to the trial with the highest promise. When that
is a trial that has finished, no other is likely to overtake it.

Source: the short runs are from Biernacki, Celeux and Govaert (2003).
"""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from ..core.errors import InputError
from .components import Components
from .shapes import Shape
from .steps import Steps

# The rounds of a trial. With very few, a start that is slow at first but ends higher would lose.
TRIAL_ROUNDS = 15
# Every trial has at least this many rounds, since it takes a few to show how fast it gains.
FIRST_ROUNDS = 3
# Log-likelihoods that differ by less than this share of their size count as equal. Otherwise lists
# and arrays, which add in different orders, could choose different starts.
ROUNDING = 1e-9


class Round(NamedTuple):
    """The mixture after one round, and its log-likelihood."""

    mixture: Components
    log_likelihood: float


class Run:
    """A start, the rounds that have been run from it, and those that are still to come."""

    def __init__(self, start: Components, later_rounds: Iterator[Round]) -> None:
        self.start = start
        self.rounds: list[Round] = []
        self.later_rounds = later_rounds
        self.is_on_trial = True

    def advance(self, count: int) -> None:
        """Run this many more rounds of the trial. It is over early if EM stops."""
        new_rounds = list(islice(self.later_rounds, count))
        self.rounds += new_rounds
        self.is_on_trial = len(new_rounds) == count and len(self.rounds) < TRIAL_ROUNDS

    def promise(self) -> float:
        """The log-likelihood at the end of the trial, if the last gain goes on until then."""
        latest = self.rounds[-1].log_likelihood
        if not self.is_on_trial:
            return latest
        gain = abs(latest - self.rounds[-2].log_likelihood)
        return latest + gain * (TRIAL_ROUNDS - len(self.rounds))


def em_rounds(
    steps: Steps, shape: Shape, start: Components, tol: float, max_iter: int
) -> Iterator[Round]:
    """The loop of lessons/em.py, with the covariances given their shape after each M step.

    One E step gives both the log-likelihood of a round and the responsibilities for the next.
    Regularisation can make a round lower the log-likelihood, so here a large loss does not end the
    loop: only a small change does.
    """
    expectation = steps.e_step(start, shape.is_diagonal)
    previous = None
    for _ in range(max_iter):
        mixture = shape.fit(expectation.m_step(), steps)
        expectation = steps.e_step(mixture, shape.is_diagonal)
        if previous is not None and abs(expectation.log_likelihood - previous) < tol:
            return
        yield Round(mixture, expectation.log_likelihood)
        previous = expectation.log_likelihood


def best_run(
    steps: Steps, shape: Shape, starts: Iterable[Components], tol: float, max_iter: int
) -> Run:
    """Find the start with the best trial, and finish its run. No component of it may collapse."""
    runs = []
    for start in starts:
        run = Run(start, em_rounds(steps, shape, start, tol, max_iter))
        try:
            run.advance(FIRST_ROUNDS)
        except ArithmeticError:  # A component has collapsed, so we drop this start.
            continue
        runs.append(run)

    while runs:
        run = _most_promising(runs)
        try:
            if not run.is_on_trial:
                run.rounds.extend(run.later_rounds)
                return run
            run.advance(1)
        except ArithmeticError:  # It has collapsed later, so we turn to the next best.
            runs.remove(run)

    raise InputError(
        "a component collapsed onto a point, a line or a constant column, so that its covariance "
        "has no inverse: raise regularization, or lower k"
    )


def _most_promising(runs: list[Run]) -> Run:
    """The run with the highest promise. Of those that are equal, the first wins."""
    promises = [run.promise() for run in runs]
    highest = max(promises)
    limit = highest - ROUNDING * abs(highest)
    return next(run for run, promise in zip(runs, promises) if promise >= limit)
