"""What a task is: its parameters, its cases, and how an answer is judged.

A case is well defined if the definition says what the answer may be. It does not when a cluster
becomes empty or a score is 0/0, and libraries choose differently there. So such a case is never
run, and a failing case is never shrunk to one.
"""

from collections.abc import Callable, Iterator, Sequence
from decimal import ROUND_CEILING, Context, Decimal
from typing import NamedTuple

from ..families import RandomData
from ..terms import Terms

# The small cases of a task. Each is the name of its family, and the arguments for one call.
Inputs = Iterator[tuple[str, Sequence[object]]]

Weights = list[float] | None  # one for each row, if the caller has asked for weights

# The most rows in a case of the size "medium". It follows how the time of a plain implementation
# grows with the rows, so that such an implementation in Python is tested in seconds.
CUBIC = 400
QUADRATIC = 1600
LINEAR = 6100


class Large(NamedTuple):
    """A large case. It must be well defined as it is built, for it is neither checked nor shrunk.

    A family's cases come in order of size. The first has at most 400 rows, and each later one at
    most four times as many as the one before, so that its time can be predicted.
    """

    family: str
    about: str  # a description from which a reader could build a similar case
    arguments: Sequence[object]


class Unique(NamedTuple):
    """The one right answer, and how far each number in it may be off, as a share of itself."""

    answer: object
    rtol: float = 0.0


class Task(NamedTuple):
    """One kind of function that the oracle can test.

    Three of these functions take the terms and then a case's arguments, with any weights last:

        is_well_defined(terms, *arguments)   says whether the case may be used
        judge(answer, terms, *arguments)     raises Illegal if the answer is wrong
        unique(terms, *arguments)            gives the one right answer, or None if there are more

    `inputs` and `large` always give points. For a precomputed metric, generation.py turns them
    into distances, so the other three functions get a square of distances under the name `points`.
    """

    parameters: tuple[str, ...]
    inputs: Callable[[RandomData, Terms], Inputs]
    large: Callable[[RandomData, Terms], Iterator[Large]]
    is_well_defined: Callable[..., bool]
    judge: Callable[..., None]
    unique: Callable[..., Unique | None]
    variants: tuple[str, ...] = ()  # besides those that any task takes
    takes_metric: bool = False
    takes_weights: bool = False
    medium_rows: int = QUADRATIC


def rounded_up(rtol: Decimal) -> float:
    """A tolerance with two digits, which is easier to read in a file."""
    two_digits = Context(prec=2, rounding=ROUND_CEILING, Emin=-999, Emax=999, traps=[])
    return float(two_digits.plus(rtol))
