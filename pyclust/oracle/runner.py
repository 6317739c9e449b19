"""conform: run a function on hard inputs, and report the smallest that it gets wrong.

>>> report = conform("manhattan", lambda x, y: abs(sum(x) - sum(y)))
>>> report.ok, len(report.failures[0].case["x"])
(False, 2)
>>> conform("manhattan", lambda x, y: sum(abs(a - b) for a, b in zip(x, y))).ok
True
"""

from collections.abc import Iterable

from ..core.errors import InputError
from ..core.options import as_amount
from .case import Case
from .estimators import Estimator, Function, check_callable, own_linkage, with_own_variants
from .generation import CaseMaker
from .judging import attempt
from .ladder import Ladder
from .program import ProgramFault
from .report import Report
from .run import Run
from .selection import Selection


def conform(
    task: str,
    function: Function | Estimator,
    *,
    size: str | None = None,
    only: Iterable[str] | None = None,
    skip: Iterable[str] = (),
    expected: Iterable[str] = (),
    precision: str = "float64",
    linkages: Iterable[str] | None = None,
    metric: str = "euclidean",
    weights: bool = False,
    variants: Iterable[str] = (),
    rtol: float | None = None,
    seed: int = 0,
    seconds: float | None = None,
) -> Report:
    """Run a function or an estimator on the small cases of a task, and then on large ones.

    `size` is "small", "medium" (the default) or "large". `only` and `skip` choose among the
    families. The families in `expected` are known to fail: the report is false if any other one
    fails, and also if one of these passes.

    With `seconds`, the function gets larger and larger cases for about that long. Which cases are
    run then depends on the speed of the machine.
    """
    if linkages is None:
        linkages = own_linkage(function)
    variants = with_own_variants(function, task, variants)
    maker = CaseMaker(task, precision, linkages, metric, weights, variants, seed, rtol)
    check_callable(function, maker.name, metric)

    ladder = None
    if seconds is not None:
        ladder = Ladder(as_amount(seconds, "seconds", zero=True))
    selection = Selection(maker, _size_to_run(size, seconds), only, skip)
    known_families = selection.known_names(expected, "expected")

    run = Run(function, ladder, known_families)
    for case in selection.cases():
        run.try_case(case)
    if not run.count:
        raise InputError(f"there is no time for any of these cases in {seconds} seconds")

    passes_in_float32 = False
    if precision == "float64" and run.may_come_from_rounding():
        single = CaseMaker(task, "float32", maker.linkages, metric, weights, variants, seed)
        families = set(selection.small_families) - set(known_families)
        passes_in_float32 = _passes_all(single.small(lambda family: family in families), function)
    return run.report(maker.name, passes_in_float32)


def _size_to_run(size: str | None, seconds: float | None) -> str:
    """With `seconds` alone, only the time limits the size."""
    if seconds == 0:
        return "small"
    if size is not None:
        return size
    return "medium" if seconds is None else "large"


def _passes_all(cases: list[Case], function: Function | Estimator) -> bool:
    try:
        return bool(cases) and all(attempt(case, function).fault is None for case in cases)
    except ProgramFault:
        return False
