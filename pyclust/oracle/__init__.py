"""The oracle: test any clustering code, in any language, against the definitions.

Many inputs have several right answers, so comparing with a reference raises false alarms, and on
easy data it misses real faults. We check instead that an answer is legal (that the definition
allows it) on inputs built to break the code, and report the smallest input that fails. The
definitions are written afresh here, and share no code with the methods. Read in this order:

precision          60-digit arithmetic, and the rounding error allowed to the code under test
terms              what the caller declares: a precision, a metric and variants
exact_distances    every distance, by its definition
external           the external validity indices, by their definitions
internal           the internal validity indices, by their definitions
density_validity   DBCV, by its definition
ranges             how far from the true value a numeric answer may be

The checks of one answer, each with the files that it rests on:

partitions         check_kmeans
medoids            check_kmedoids
prototypes         k-modes and k-prototypes; tied_modes
memberships        fuzzy c-means
mixtures           check_mixture; em_steps, covariances, principal_axes
spare_components   mixtures with fewer real components than they claim
far_groups         the one right mixture for groups that lie far apart
density            check_dbscan; nearby
reachability       check_optics; nearby, frontier
stability          check_hdbscan; density_tree, components, frontier, births, root_cluster
only_selection     HDBSCAN's labels, where only one answer is legal
peaks              mean shift; climbs
trees              check_linkage; forests
divisive           check_diana; splinters
cuts               the cuts of a tree
axioms             check_metric

Putting cases to a function:

families           sets of points on which faults are likely to show
tasks/             each task's parameters, its cases, and how an answer is judged
case               a case as JSON data
generation         cases, which makes those of one task
judging            judge and replay: one call and its verdict
hints              the variants under which a failing case would pass
shrink             making a failing case small
selection          families_of, and which cases a run has
ladder             how large a case there is time for, with `seconds`
run                the state of one run
runner             conform
report             what conform found; causes

Supporting code:

verdict            the result of a check, and reading an answer that may be malformed
exact_space        exact distances between the items of one check
rounded_distances  the same in floats, for thousands of points
float_means        weighted means in floats
exact_matrices     linear algebra on decimals
estimators         a scikit-learn-style estimator as a function
program            another program as a function
answer_files       a file of answers
"""

from .axioms import check_metric
from .density import check_dbscan
from .divisive import check_diana
from .generation import cases
from .judging import judge, replay
from .medoids import check_kmedoids
from .mixtures import check_mixture
from .partitions import check_kmeans
from .reachability import check_optics
from .report import Failure, Report
from .runner import conform
from .selection import families_of
from .stability import check_hdbscan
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
    "check_hdbscan",
    "check_kmeans",
    "check_kmedoids",
    "check_linkage",
    "check_metric",
    "check_mixture",
    "check_optics",
    "conform",
    "families_of",
    "judge",
    "replay",
]
