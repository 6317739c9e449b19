"""Finding the variants under which a failing case would pass.

A failure may come from a convention and not from a fault. The caller may not know that there is a
variant for that convention, so the reason for the failure names it.
"""

from .case import Call, Case, is_large, names_of_point_sets, widened
from .estimators import Estimator, Function
from .judging import Attempt, attempt, judge
from .terms import VARIANTS

HINT = "This case would pass with the variant"

# The values that we try for each variant that takes one, in this order.
VALUES: dict[str, tuple[float | str, ...]] = {
    "tolerance": (1e-6, 1e-4, 1e-2),
    "covariance": ("spherical", "diag", "tied"),
}


def reason_with_hint(
    case: Case, failed: Attempt, function: Function | Estimator | None = None
) -> str:
    """The reason for a failure, and any variants under which it would pass.

    If the function is given and has refused the case, it is called again on other columns.
    """
    variants = []
    if failed.fault == "changed":
        variants = ["changes_input"]
    elif failed.fault == "wrong":
        variants = _variants_that_allow(case, failed.answer)
    elif function is not None:
        variants = _column_limits_that_explain(case, function)
    if not variants:
        return failed.verdict.reason
    return f"{failed.verdict.reason}. {HINT} {' or '.join(variants)}"


def _variants_that_allow(case: Case, answer: object) -> list[str]:
    """Each of the task's variants that would make this answer legal, as a caller would write it."""
    task, terms, _ = Call.of(case)

    def is_legal_with(name: str, value: float | str) -> bool:
        variants = terms.variants | {name: value}
        return judge(case | {"variants": variants}, answer).ok

    found = []
    for name in task.variants:
        if VARIANTS[name].kind is bool:
            if is_legal_with(name, True):
                found.append(name)
            continue
        for value in VALUES[name]:
            if is_legal_with(name, value):
                found.append(f"{name}={value}")
                break
    return found


def _column_limits_that_explain(case: Case, function: Function | Estimator) -> list[str]:
    """Would the function accept this case with a second column, or with one column fewer?"""
    if "points" not in case or "x" in case or "metric" in case or is_large(case):
        return []
    found = []
    wider = widened(case, 2)
    if wider != case and attempt(wider, function).fault != "refused":
        found.append("min_columns=2")
    columns = len(case["points"][0])
    if columns > 2 and attempt(_without_last_column(case), function).fault != "refused":
        found.append(f"max_columns={columns - 1}")
    return found


def _without_last_column(case: Case) -> Case:
    narrower = dict(case)
    for name in names_of_point_sets(case):
        narrower[name] = [point[:-1] for point in case[name]]
    return narrower
