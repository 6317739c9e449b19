"""Are there any clusters? We compare the data with copies that are one cloud (lessons/baseline.py).

1. Take a sample of the rows, spread its rounded values, and set aside a few far rows. Run the
   method on it at each k.
2. Run the method on some copies, and measure the lead of the sample's best score over theirs.
3. A score for round clusters can miss a narrow gap, or the gap between two rings. So we also
   measure the lead in how seldom a border between clusters parts near neighbours.

The sample, the copies and these runs of the method all have a fixed seed of their own. So the
verdict depends neither on the caller's seed nor on the order of the rows.

Cost: on a few hundred rows, two runs of the method at each k and up to 6 more, or up to 21 more if
the verdict is close.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import accumulate, islice, pairwise
from math import isclose, log
from statistics import mean
from typing import Literal, NamedTuple

from ..core.checks import Row, columns_of
from ..core.errors import InputError
from ..lessons.baseline import lead, one_cloud, shuffled
from ..neighbors.copies import Copies
from ..neighbors.rounding import FEWEST_STEPS
from .columns import Columns
from .far_rows import far_rows
from .progress import within
from .reference import private_draws, rounded
from .trials import Trials

Verdict = Literal["clear", "doubtful", "none"]

# The rows of the sample. With fewer, clusters that touch are missed. Many clusters need more rows,
# up to a limit, since the cost of a silhouette grows with the square of their number.
ROWS = 500
ROWS_FOR_EACH_CLUSTER = 10
MOST_ROWS = 2000
# A copy is drawn cell by cell, which is slow for a wide table. So that gets fewer rows.
MOST_CELLS = 50_000
ROWS_IF_WIDE = 200

# With fewer rows than this, even well separated groups are often no better than their copies. So
# the verdict is then never "none".
FEWEST_ROWS = 20

# The least lead for each verdict. About one cloud in twenty reaches the first by chance, and
# about one in ten if it has only two dozen rows.
DOUBTFUL = 2
CLEAR = 4
# The copies' deviation counts as at least this share of their merit. They are not perfect copies,
# and without this limit a small flaw would count as evidence whenever they agree closely.
LEAST_DEVIATION = 0.05

# Each copy costs some runs of the method. We stop after the first few, unless the lead is so near
# to the limits above that more copies could change the verdict.
FIRST_COPIES = 3
MOST_COPIES = 8
CLOSE_LEADS = (1, 6)

# The sample's score is its best of many, which is high partly by chance. To be fair, a copy may
# also use any of this many other values of k: those at which the first copy did best.
RIVAL_KS = 2

# For step 3, the neighbours of each row, and the least deviation of the log of the crossings.
NEIGHBORS = 5
LEAST_BORDER_DEVIATION = 0.1
# That step gives one cloud a second chance to seem clustered, so only part of its lead counts.
BORDER_SHARE = 0.5


class Evidence(NamedTuple):
    """The verdict, and by k, the score that one cloud would have."""

    verdict: Verdict | None
    baseline: dict[int, float]
    is_only_far_rows: bool = False  # if so, the other rows are one cloud


def evidence_for(trials: Trials, ks: Collection[int]) -> Evidence:
    """Do the data of `trials` have clusters at the best of these ks? `trials` has scored them.

    The baseline also covers the other values of k that `trials` has scored.
    """
    try:
        columns = trials.columns
        if columns is not None and trials.fits.suits_any_rows():
            with within("weighing the evidence"):
                return _weigh(trials, columns, ks)
    except InputError:
        pass  # The method refuses the sample or a copy, which may have too few distinct rows.
    except Exception:
        # A function of the caller's may rely on the caller's own data in any way at all.
        if trials.fits.is_ours:
            raise
    return Evidence(None, {})


def _weigh(trials: Trials, columns: Columns, ks: Collection[int]) -> Evidence:
    drawn = _drawn_rows(columns.copies, _sample_size(len(columns.is_number), max(ks)))
    spread = columns.spread(drawn)
    is_number = _has_peaks(spread, columns)
    far = far_rows(spread, is_number)
    set_aside = far.places if columns.can_spread and len(drawn) >= FEWEST_ROWS else set()
    rows = [row for place, row in enumerate(drawn) if place not in set_aside]

    sample = _sample_trials(trials, columns, rows)
    judged_ks = [k for k in _possible_ks(sample, sorted(ks)) if k > 1]
    if not judged_ks:
        return Evidence(None, {})
    if sample is not trials:
        sample.run(judged_ks)
    clouds = _clouds(columns, rows, is_number, sample.by)
    contest = Contest(sample, list(islice(clouds, FIRST_COPIES)), judged_ks)
    if contest.is_a_tie_at_every_k():
        return Evidence(None, {})

    ahead = contest.lead()
    if min(CLOSE_LEADS) < ahead < max(CLOSE_LEADS):
        contest.copies += islice(clouds, MOST_COPIES - FIRST_COPIES)
        ahead = contest.lead()
    baseline = contest.baseline(trials)
    if ahead >= CLEAR:
        return Evidence("clear", baseline)
    if ahead >= DOUBTFUL or len(drawn) < FEWEST_ROWS:
        return Evidence("doubtful", baseline)
    if set_aside and far.are_apart:
        return Evidence("doubtful", baseline, is_only_far_rows=True)
    return Evidence("none", baseline)


# The sample and its copies


def _sample_size(width: int, largest_k: int) -> int:
    usual = min(ROWS, max(ROWS_IF_WIDE, MOST_CELLS // width))
    return min(max(usual, ROWS_FOR_EACH_CLUSTER * largest_k), MOST_ROWS)


def _drawn_rows(copies: Copies, size: int) -> list[int]:
    """A sample in which a row's weight is the number of times that it is likely to occur."""
    rows, shares = copies.sample(size)
    # Where the weights are not whole, we keep a copy each time that their running sum rounds up.
    sums = [round(total) for total in accumulate(shares, initial=0.0)]
    kept = [row for row, (before, after) in zip(rows, pairwise(sums)) if after > before]
    # Sorted rows would be a bad order for a method that reads them one by one, such as BIRCH.
    return shuffled(kept, private_draws(1).share)


def _has_peaks(cells: Sequence[Row], columns: Columns) -> list[bool]:
    """Which columns are copied as numbers? One with too few values for a grid is as categories.

    A smooth copy of a column of 0 and 1 would make any such column look like two clusters.
    """
    found = []
    for column, is_number in zip(columns_of(cells), columns.is_number):
        found.append(is_number and len(set(column) - {None}) > FEWEST_STEPS)
    return found


def _sample_trials(trials: Trials, columns: Columns, rows: list[int]) -> Trials:
    """Trials on the sample. If it is just the caller's data, the runs on that serve again."""
    # The gap needs many runs at each k. Calinski-Harabasz picks a k from the same SSE with one.
    by = "calinski_harabasz" if trials.by == "gap" else trials.by
    is_whole = trials.weights is None and len(rows) == len(trials.space)
    is_scored_alike = by == trials.by and trials.sample >= len(rows) and not any(columns.steps)
    if is_whole and is_scored_alike and trials.fits.is_standard_run():
        return trials
    cells = columns.spread(rows) if columns.can_spread else columns.read(rows)
    return Trials(cells, columns.fits, by, MOST_ROWS, box="columns")


def _clouds(columns: Columns, rows: list[int], is_number: list[bool], by: str) -> Iterator[Trials]:
    """Trials on one copy after another."""
    spread = columns.spread(rows)
    draws = private_draws(0)
    while True:
        cloud = one_cloud(spread, is_number, draws.share)
        if not columns.can_spread:  # The sample is still rounded, so its copy must be too.
            cloud = list(rounded(cloud, columns.steps, like=columns.read(rows[:1])[0]))
        yield Trials(cloud, columns.fits, by, MOST_ROWS, box="columns")


def _possible_ks(trials: Trials, ks: Collection[int]) -> list[int]:
    """Those of the ks that these rows are enough for."""
    most = min(trials.count_distinct(), len(trials.space) - 1)
    if trials.by == "eigengap":  # It needs one eigenvalue more.
        most = trials.count_distinct() - 1
    return [k for k in ks if k <= most]


# The comparison


class Contest:
    """The sample, at its best k among `ks`, against some copies."""

    def __init__(self, sample: Trials, copies: list[Trials], ks: list[int]) -> None:
        self.sample = sample
        self.copies = copies
        self.ks = ks
        self.k = sample.best(among=ks)
        self.tried_ks = self._ks_for_copies()
        self._borders: dict[Trials, float] = {}

    def _ks_for_copies(self) -> list[int]:
        """The sample's best k, and its rivals."""
        if self.sample.by == "eigengap":  # One search for the eigenvalues scores every k.
            return self.ks
        if self.sample.by not in ("silhouette", "bic"):  # The merit of an SSE always rises with k.
            return [self.k]
        first = self.copies[0]
        others = _possible_ks(first, self.ks)
        first.run(others)
        tried = {self.k}
        for _ in range(min(RIVAL_KS, len(others))):
            rival = first.best(among=others)
            others.remove(rival)
            tried.add(rival)
        return sorted(tried)

    def _best_merit(self, copy: Trials) -> float:
        ks = _possible_ks(copy, self.tried_ks) or [self.k]
        if not copy.scores:
            copy.run(ks)
        return copy.merit(copy.best(among=ks))

    def _border(self, trials: Trials) -> float:
        """Higher if the borders part fewer neighbours. The kth eigenvalue measures that too."""
        if trials not in self._borders:
            is_spectral = trials.by == "eigengap"
            crossed = trials.eigenvalues[self.k - 1] if is_spectral else _crossings(trials, self.k)
            self._borders[trials] = -log(crossed)
        return self._borders[trials]

    def lead(self) -> float:
        """The greater of the leads of steps 2 and 3."""
        merits = [self._best_merit(copy) for copy in self.copies]
        in_merit = lead(self.sample.merit(self.k), merits, LEAST_DEVIATION * abs(mean(merits)))
        if in_merit >= max(CLOSE_LEADS):
            return in_merit
        borders = [self._border(copy) for copy in self.copies]
        in_border = lead(self._border(self.sample), borders, LEAST_BORDER_DEVIATION)
        return max(in_merit, BORDER_SHARE * in_border)

    def is_a_tie_at_every_k(self) -> bool:
        """Then the copies tell us nothing. One column of categories is the same in any order."""
        for copy in self.copies:
            self._best_merit(copy)
            for k in [self.k, *_possible_ks(copy, self.ks)]:
                if not isclose(copy.merit(k), self.sample.merit(k)):
                    return False
        return True

    def baseline(self, trials: Trials) -> dict[int, float]:
        """One cloud's score at each k of `trials`: the mean of the copies that were run there."""
        first = self.copies[0]
        baseline = {}
        for k in _possible_ks(first, _possible_ks(self.sample, trials.scores)):
            copies = [first, *[copy for copy in self.copies[1:] if k in copy.scores]]
            merit = mean(copy.merit(k) for copy in copies)
            if trials.by == "silhouette":
                baseline[k] = mean(copy.scores[k] for copy in copies)
            else:  # These scores depend on the number of rows, so only the difference carries over.
                baseline[k] = trials.score_less(k, self.sample.merit(k) - merit)
        return baseline


def _crossings(trials: Trials, k: int) -> float:
    """How often a row's near neighbour is in another cluster, for each row outside the largest.

    Cutting off a few rows makes few crossings, but many for each of those rows. We count one more
    than we find, since among few rows there may be none by chance.
    """
    # The copies of a row would be its nearest neighbours, so we keep only one of them.
    rows = trials.space.order.arrange(trials.space.originals())
    rows = list(dict.fromkeys(rows))
    all_labels = trials.fit(k).labels
    labels = [all_labels[row] for row in rows]
    count = 1
    for row, nearest in trials.space.subset(rows).k_nearest(min(NEIGHBORS + 1, len(rows))):
        count += sum(labels[neighbor] != labels[row] for _, neighbor in nearest)
    outside_largest = len(rows) - max(Counter(labels).values())
    return count / max(1, outside_largest)
