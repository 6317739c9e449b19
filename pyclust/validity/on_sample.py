"""Choosing k for k-modes or k-prototypes on a long table, with less work than choose_k does.

These methods run on lists, and restart ten times at every k. To compare the values of k, a rougher
result is enough. So the search runs on a sample of the rows, with few restarts. Then the method
runs once more, at the chosen k, on all the rows and with the caller's own options.

The scores are therefore those of the sample, while the result is the one that giving that k yields.
"""

from collections.abc import Callable
from typing import Any

from ..core.checks import Row
from ..core.options import as_integer
from ..neighbors.inputs import as_space
from .automatic import search
from .choose import Choice
from .fits import Fits
from .progress import report
from .sampling import sample_rows
from .trials import Trials

# Up to this many rows, the full search is quick enough.
FEW_ROWS = 500

# With fewer rows or restarts, the silhouettes vary too much to tell close values of k apart.
SAMPLE_ROWS = 1000
RESTARTS = 3


def choose_k_on_sample(
    rows: list[Row], method: Callable[..., Any], options: dict[str, Any]
) -> Choice:
    """Search by the silhouette, over the same range of k as choose_k would for all the rows."""
    fits = Fits(method, options)
    whole = as_space(rows, fits.metric(rows))
    sample = [rows[row] for row in sample_rows(whole, SAMPLE_ROWS)]
    restarts = min(RESTARTS, as_integer(options["restarts"], "restarts"))
    quick_fits = Fits(method, options | {"restarts": restarts})
    trials = Trials(sample, quick_fits, "silhouette", SAMPLE_ROWS, stands_for=len(rows))
    k, evidence = search(trials)
    report(f"clustering {len(rows):,} rows")
    return Choice(k, trials.scores, fits.on(rows)(k), evidence.baseline, evidence.verdict)
