"""Random points that are made in other ways than the oracle's families, to find what those lack."""

from pyclust.oracle.families import PointSet, RandomData


def odd_points(rng: RandomData, most_rows: int = 40) -> PointSet:
    """From 2 to `most_rows` points. The shape, the unit and the offset are all drawn at random."""
    n = 2 + rng.below(rng.choice([5, most_rows // 2, most_rows - 1]))
    columns = rng.choice([1, 1, 2, 2, 3, 5, 20])
    shape = rng.choice(["even", "few values", "long tail", "walk"])
    unit = rng.choice([1.0, 1.0, 1.0, 2.0**-4, 2.0**-40, 2.0**40])
    offset = rng.choice([0, 0, -5, 1000])
    by_column = [_odd_column(rng, n, shape) for _ in range(columns)]
    points = [[unit * (offset + x) for x in row] for row in zip(*by_column)]
    if rng.share() < 0.2:  # some rows become copies of others
        points = [rng.choice(points) for _ in points]
    return points


def _odd_column(rng: RandomData, n: int, shape: str) -> list[float]:
    if shape == "even":
        return [round(10 * share, 2) for share in rng.shares(n)]
    if shape == "few values":
        count = 2 + rng.below(6)
        return [float(rng.below(count)) for _ in range(n)]
    if shape == "long tail":
        return [round(1 / (share + 0.001), 2) for share in rng.shares(n)]
    values = [0.0]
    while len(values) < n:
        values.append(values[-1] + rng.choice([-1, 0.25, 0.5, 1, 1, 8]))
    return values
