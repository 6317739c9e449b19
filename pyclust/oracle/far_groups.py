"""The right mixture for groups that lie far apart.

If k groups lie far apart, each point belongs wholly to one component. So each component is simply
the weight, mean and covariance of one group. EM ends there if it starts with a mean in each group.

>>> data = Weighted.of([[0], [100], [2], [104]])
>>> [(float(c.mean[0]), float(c.covariance[0][0])) for c in fit_of_far_groups(data, 2, "VVV")]
[(1.0, 1.0), (102.0, 4.0)]
"""

from decimal import Decimal
from math import dist

from .em_steps import Component, Responsibilities, doubt_of, e_step, m_step
from .exact_matrices import ONE, identity
from .partitions import Weighted
from .precision import ZERO

# No point is in doubt if every responsibility is this near to 0 or 1.
LEAST_DOUBT = Decimal("1e-9")


def fit_of_far_groups(data: Weighted, k: int, shape: str) -> list[Component] | None:
    """A component for each group, or None unless the first k rows lie in k groups far apart.

    Each point joins the nearest of the first k rows. The groups are far apart if the mixture that
    is fitted to them leaves no point in doubt. The shape must be one whose M-step has a formula.
    """
    starts = data.floats[:k]
    members: Responsibilities = [{} for _ in starts]
    for i, point in enumerate(data.floats):
        distances = [dist(point, start) for start in starts]
        members[distances.index(min(distances))][i] = ONE
    if not all(members):
        return None

    columns = len(starts[0])
    balls = [Component(ONE / k, mean, identity(columns)) for mean in data.points[:k]]
    try:
        components = m_step(data, members, balls, shape, ridge=[ZERO] * columns)
        _, responsibilities = e_step(data, components)
    except ArithmeticError:  # a group has too few points for a covariance
        return None
    return components if doubt_of(responsibilities) < LEAST_DOUBT else None
