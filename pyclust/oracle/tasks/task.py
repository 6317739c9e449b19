"""What a task is: its parameters, its cases, and how an answer is judged.

A case is well defined if the definition says what the answer may be. It does not when a cluster
becomes empty or a score is 0/0, and libraries choose differently there. So such a case is never
run, and a failing case is never shrunk to one.
"""

from collections.abc import Callable, Iterator
from decimal import ROUND_CEILING, Context, Decimal
from typing import Any, NamedTuple

from ..families import RandomData
from ..terms import Terms

Inputs = Iterator[tuple[str, list[Any]]]  # a family's name, and the arguments for one call


class Large(NamedTuple):
    """A large case. It must be well defined as it is built, for it is neither checked nor shrunk.

    A family's cases come in order of size. The first has at most 400 rows, and each later one at
    most four times as many as the one before, so that its time can be foreseen.
    """

    family: str
    about: str  # a description from which a reader could build the like
    arguments: list[Any]


class Unique(NamedTuple):
    """The one right answer, and how far each number in it may be off, as a share of itself."""

    answer: Any
    rtol: float = 0.0


def rounded_up(rtol: Decimal) -> float:
    """A tolerance with two digits, which is easier to read in a file."""
    return float(Context(2, ROUND_CEILING, -999, 999, traps=[]).plus(rtol))


class Task(NamedTuple):
    """The last three functions take the terms and a case's arguments, with any weights last.

    The inputs are always points. For a precomputed metric, they are turned into distances later.
    """

    parameters: tuple[str, ...]
    inputs: Callable[[RandomData, Terms], Inputs]
    large: Callable[[RandomData, Terms], Iterator[Large]]
    is_well_defined: Callable[..., bool]
    judge: Callable[..., None]  # takes the answer first, and raises Illegal if it is wrong
    unique: Callable[..., Unique | None]
    variants: tuple[str, ...] = ()  # besides the limits on columns, and changes_input
    takes_metric: bool = False
    takes_weights: bool = False


def nothing_large(rng: RandomData, terms: Terms) -> Iterator[Large]:
    return iter(())


def never_unique(terms: Terms, *arguments: Any) -> None:
    return None
