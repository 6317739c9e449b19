"""Mixtures that have fewer real components than they claim.

A component is spare if it repeats another, or has no weight. EM treats equal components equally,
and never raises a weight of 0. So k copies of the overall mean and covariance gain nothing from one
more round, although they cluster nothing. Here we look for that fault directly.

We must take care, because right code can also end with a component that is nearly spare. If it
starts from random responsibilities, then its components begin as near copies of each other, and
they may part so slowly that it stops. And from a poor start, one of three components may lose
nearly all its weight. So we have only these three rules:

1. Of two components, neither may be nearly empty. The other would be the Gaussian of all the
   points, and a small component on a few of the points always improves on that.
2. If the points lie in k groups that are far apart, no component may be an exact copy of another,
   or have a weight of exactly 0.
3. If they lie in two such groups, and one is much the smaller, then the components may not even be
   near copies. On such data, near copies part within a few rounds.

These rules are for components that each have a covariance of their own. Under a shape such as
"tied", a component cannot become small, and two in one group can really meet. Then we have only a
part of rule 2: there must be at least two components that are not exactly spare.
"""

from decimal import Decimal

from .covariances import shares_a_part
from .em_steps import Component
from .exact_matrices import inverted, quadratic_form, weighted_sum
from .far_groups import fit_of_far_groups
from .partitions import Weighted
from .precision import total
from .verdict import Illegal, shown

NEARLY_EMPTY = Decimal("0.1")  # Such a component holds less than this share of one point.

# Copies are at most this far apart, by Bhattacharyya's distance. If the covariances are equal, the
# means of exact copies are within 1e-7 standard deviations, and those of near copies within 0.6.
EXACT_COPY = Decimal("1e-15")
NEAR_COPY = Decimal("0.05")

# A group is much the smaller if it has at most this share of the weight. The smaller it is, the
# faster near copies part. Between two equal groups they may take thousands of rounds.
SMALL_SHARE = Decimal("0.2")

# Code that stops at this gain, or at a larger one, may stop before near copies have begun to part.
LOOSE_TOLERANCE = 1e-4

# Among more components than this, a poor start may leave one with no point at all.
MOST_COMPONENTS = 3

HALF = Decimal("0.5")


def verify_none_is_spare(
    data: Weighted, components: list[Component], shape: str | None, tolerance: float
) -> None:
    """Raise Illegal if a rule is broken.

    `shape` is None if the code chooses its own. `tolerance` is 0 if none is declared.
    """
    k = len(components)
    are_own = shape is not None and not shares_a_part(shape)
    if k == 2 and are_own:
        _verify_none_is_nearly_empty(data, components)

    if k > MOST_COMPONENTS or _real_count(components, NEAR_COPY) == k:
        return
    groups = fit_of_far_groups(data, k, "VVV")
    if groups is None:
        return
    has_small_group = k == 2 and min(group.weight for group in groups) <= SMALL_SHARE
    would_have_parted = has_small_group and are_own and tolerance < LOOSE_TOLERANCE
    count = _real_count(components, NEAR_COPY if would_have_parted else EXACT_COPY)
    if count < (k if are_own else 2):
        raise Illegal(
            f"the points lie in {k} groups that are far apart, but without its copies and its "
            f"empty components the mixture has only {count}"
        )


def _verify_none_is_nearly_empty(data: Weighted, components: list[Component]) -> None:
    lightest_point = min(data.weights) / total(data.weights)
    for j, component in enumerate(components):
        if component.weight < NEARLY_EMPTY * lightest_point:
            raise Illegal(f"component {j} holds no point: its weight is {shown(component.weight)}")


def _real_count(components: list[Component], copy_distance: Decimal) -> int:
    """How many components are left without the copies, and without those of weight 0."""
    real: list[Component] = []
    for component in components:
        is_new = all(bhattacharyya(component, other) > copy_distance for other in real)
        if is_new and component.weight > 0:
            real.append(component)
    return len(real)


def bhattacharyya(a: Component, b: Component) -> Decimal:
    """How much two Gaussians differ, whatever the units of the columns. It is 0 if they are equal.

    With g for the gap between the means, and S for the average of the covariances A and B, it is

        g' S^-1 g / 8 + ln(det S / sqrt(det A det B)) / 2

    >>> one = Decimal(1)
    >>> float(bhattacharyya(Component(one, [one], [[one]]), Component(one, [3 * one], [[one]])))
    0.5
    """
    gap = [x - y for x, y in zip(a.mean, b.mean)]
    inverse, determinant = inverted(weighted_sum([a.covariance, b.covariance], [HALF, HALF]))
    _, determinant_a = inverted(a.covariance)
    _, determinant_b = inverted(b.covariance)
    ratio = determinant / (determinant_a * determinant_b).sqrt()
    return quadratic_form(inverse, gap) / 8 + ratio.ln() / 2
