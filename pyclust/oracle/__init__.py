"""The oracle: hold any clustering code, in any language, to the definitions.

Many inputs have several right answers, so comparing with a reference raises false alarms, and on
easy data it misses real faults. We check instead that an answer is legal (that the definition
allows it) on inputs built to break the code, and report the smallest input that fails. The
definitions are written afresh here, in 60-digit decimals, and share no code with the methods.
Read in this order:

precision         the arithmetic, and the rounding error allowed to the code under test
exact_distances   every distance, by its definition
external          the external validity indices, by their definitions
internal          the internal validity indices, by their definitions
partitions        check_kmeans and check_kmedoids
density           check_dbscan
trees             check_linkage
mixtures          check_mixture
axioms            check_metric
families          sets of points on which faults are likely to show
clustering_cases  the test cases for the clustering methods and the validity indices
distance_cases    the test cases for the distances
ranges            how far from the true value a numeric answer may be
tasks             each task's parameters, its well-defined cases, and how an answer is judged
shrink            making a failing case small
runner            cases and conform

Supporting code:

verdict           the result of a check, and reading an answer that may be malformed
exact_space       exact distances between the items of one check
program           calling another program as if it were a function
"""

from .axioms import check_metric
from .case import cases
from .density import check_dbscan
from .divisive import check_diana
from .judging import judge, replay
from .mixtures import check_mixture
from .partitions import check_kmeans, check_kmedoids
from .report import Failure, Report
from .runner import conform
from .tasks import TASKS
from .trees import check_linkage
from .verdict import Verdict

__all__ = [
    "TASKS",
    "Failure",
    "Report",
    "Verdict",
    "cases",
    "check_dbscan",
    "check_diana",
    "check_kmeans",
    "check_kmedoids",
    "check_linkage",
    "check_metric",
    "check_mixture",
    "conform",
    "judge",
    "replay",
]
