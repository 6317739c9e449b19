"""BCubed: precision and recall, row by row, against reference classes.

Ask of each row two questions about the rows that share its cluster and those that share its class:

    precision = (rows with its cluster and its class) / (rows with its cluster)
    recall    = (rows with its cluster and its class) / (rows with its class)

BCubed precision and recall are the means of these over all the rows. A cluster for every row has
perfect precision, and one cluster for all has perfect recall. So only both together are a score,
and their harmonic mean, f, puts them in one number.

>>> bcubed([0, 0, 1, 1], "aaab")
BCubed(precision=0.75, recall=0.6666666666666666, f=0.7058823529411765)

Of the usual external indices it alone meets four fair demands: purer clusters are better; keeping a
class together is better; a stray row does less harm in a rag bag than in a pure cluster; and
splitting a small class is worse than splitting a large one.

Cost: one pass over the labels.
Conventions: a row counts itself, as in the papers. Han, Kamber and Pei leave it out, which makes
the precision of a lone row 0/0.
Source: Bagga and Baldwin (1998); Amigó, Gonzalo, Artiles and Verdejo (2009); Han, Kamber and Pei,
section 10.6.3.
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from statistics import fmean
from typing import NamedTuple


class BCubed(NamedTuple):
    precision: float
    recall: float
    f: float


def bcubed(labels: Sequence[Hashable], reference: Sequence[Hashable]) -> BCubed:
    """BCubed precision and recall, and their harmonic mean. Each is above 0 and at most 1."""
    rows = list(zip(labels, reference))
    both, clusters, classes = Counter(rows), Counter(labels), Counter(reference)
    precision = fmean(both[cluster, name] / clusters[cluster] for cluster, name in rows)
    recall = fmean(both[cluster, name] / classes[name] for cluster, name in rows)
    return BCubed(precision, recall, 2 * precision * recall / (precision + recall))
