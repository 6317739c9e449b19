"""The task gaussian_mixture, and check_mixture on constrained covariances."""

from functools import cache, partial

import numpy
import pytest
from scipy.optimize import minimize
from scipy.special import logsumexp, softmax
from sklearn.mixture import GaussianMixture

import pyclust as pc
from oracle_support import end_of_whole_blocks
from pyclust.oracle import cases, check_mixture, conform, judge, replay
from pyclust.oracle.covariances import MCLUST

cases_of = cache(partial(cases, "gaussian_mixture"))


def log_terms(x, weights, means, covariances):
    """For each component and point, the log of the weight times the density."""
    gaps = x - means[:, None]
    squares = (gaps @ numpy.linalg.inv(covariances) * gaps).sum(2)
    logs = numpy.linalg.slogdet(covariances * numpy.float32(2 * numpy.pi))[1]
    return (numpy.log(weights) - logs / 2)[:, None] - squares / 2


def m_step(x, r, ridge, fault):
    k = len(r)
    sizes = r.sum(1)
    means = x[0] + r @ (x - x[0]) / sizes[:, None]
    gaps = x - means[:, None]
    scatter = (gaps * r[..., None]).swapaxes(1, 2) @ gaps
    if fault == "squares first":
        scatter = (x.T * r[:, None]) @ x - (means.T * sizes).T[..., None] * means[:, None]
    divisors = sizes
    if fault == "n - 1":
        divisors = sizes - 1
    if fault == "counts in a byte":
        divisors = sizes % 256 + 1e-9
    covariances = scatter / divisors[:, None, None] + numpy.diag(ridge * x.var(0))
    shares = numpy.full(k, 1 / k) if fault == "equal weights" else sizes / sizes.sum()
    return shares, means, covariances


def em(points, k, weights=None, fault="", block=0, ridge=0.0, tol=1e-5, dtype=float):
    """EM, with the fault that is named. r holds the responsibilities, by component and point.

    It starts from equal runs of the rows, in the order of the first column.
    """
    x = numpy.array(points, dtype)
    w = numpy.array(weights or [1] * len(points), dtype)
    rows = numpy.arange(len(x))
    ranks = x[:, 0].argsort().argsort()
    start_labels = ranks * k // len(x)
    r = (start_labels == numpy.arange(k)[:, None]).astype(dtype)
    previous = -numpy.inf
    if fault == "dropped last block":
        w[end_of_whole_blocks(len(x), block) :] = 0
    if fault == "mean of means":
        w /= numpy.bincount(rows // block)[rows // block]
    for _ in range(1 if fault == "one round" else 300):
        if fault == "lost offset":
            r = r[:, rows % block]
        shares, means, covariances = m_step(x, w * r, ridge, fault)
        logs = log_terms(x, shares, means, covariances)
        if fault == "no weights in the E-step":
            logs -= numpy.log(shares)[:, None]
        if fault == "no determinant in the E-step":
            logs += numpy.linalg.slogdet(covariances)[1][:, None] / 2
        if fault == "no correlations in the E-step":
            logs = log_terms(x, shares, means, covariances * numpy.eye(x.shape[1]))
        r = softmax(logs, 0)
        if fault == "hard labels":
            r = 1.0 * (r == r.max(0))
        if fault == "no logs":
            r = numpy.exp(logs) / numpy.exp(logs).sum(0)
        log_likelihood = w @ logsumexp(logs, 0) / w.sum()
        if abs(log_likelihood - previous) < tol:
            break
        previous = log_likelihood
    return shares, means, covariances


def ours(points, k, weights=None, **options):
    result = pc.gaussian_mixture(points, k, weights=weights, **options)
    return result.weights, result.means, result.covariances


def copies(points, k, shift=0.0):
    """k times the Gaussian of all the points, each moved `shift` standard deviations further."""
    x = numpy.array(points)
    _, (mean,), (covariance,) = em(points, 1)
    means = [mean + (j - (k - 1) / 2) * shift * x.std(0) for j in range(k)]
    return [1 / k] * k, means, [covariance] * k


def first_case(family, **options):
    return next(case for case in cases_of(**options) if case["family"] == family)


def two_tilted_groups():
    return next(case for case in cases_of() if case["k"] == 2 and len(case["points"][0]) == 2)


def first_failure(function, family, **options):
    """The reason for the first failure in one family, or "" if there is none."""
    for case in cases_of(**options):
        if case["family"] == family:
            verdict = replay(case, function)
            if not verdict.ok:
                return verdict.reason
    return ""


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize(
    ("fault", "family"),
    [
        ("n - 1", "one component"),
        ("equal weights", "plain"),
        ("one round", "overlapping"),
        ("no weights in the E-step", "overlapping"),
        ("no weights in the E-step", "nested"),
        ("no determinant in the E-step", "nested"),
        ("no correlations in the E-step", "crossing"),
        ("hard labels", "overlapping"),
        ("squares first", "large offsets"),
        ("counts in a byte", "many rows"),
        ("no logs", "far outlier"),
    ],
)
def test_planted_faults_are_caught(fault, family):
    assert first_failure(partial(em, fault=fault), family, large=True)


@pytest.mark.parametrize(
    ("fault", "block"),
    [
        ("dropped last block", 256),
        ("dropped last block", 1024),
        ("mean of means", 1000),
        ("lost offset", 1024),
        ("mean of means", 4096),
    ],
)
def test_faults_in_blocks_are_caught(fault, block):
    function = partial(em, fault=fault, block=block)
    assert "one more EM round" in first_failure(function, "many rows", large=True)


def test_too_much_regularization_is_caught():
    assert "one more EM round" in first_failure(partial(em, ridge=1e-2), "one component")


def test_ignored_weights_are_caught():
    assert first_failure(lambda points, k, _: em(points, k), "plain", seed=1, weights=True)


def test_the_number_of_components_is_checked():
    assert "but k is 2" in first_failure(lambda points, k: em(points, 1), "plain")


@pytest.mark.parametrize(
    ("function", "options"),
    [
        (partial(em, tol=1e-3), {"seed": 1, "weights": True}),
        (partial(em, ridge=1e-6, dtype="float32"), {"seed": 2, "precision": "float32"}),
        (GaussianMixture(random_state=0, reg_covar=0), {}),
        (GaussianMixture(random_state=0, reg_covar=0, init_params="random", tol=1e-5), {}),
    ],
)
def test_right_code_passes(function, options):
    assert all(replay(case, function) for case in cases_of(**options))


def test_right_code_passes_the_first_large_cases():
    chosen = [x for x in cases_of(large=True) if "about" in x and len(x["points"]) < 400]
    assert len(chosen) >= 4 and all(replay(x, GaussianMixture(random_state=0)) for x in chosen)


def test_a_loose_tolerance_must_be_declared():
    function = partial(em, tol=0.05)
    chosen = cases_of()
    assert not all(replay(case, function) for case in chosen)
    assert all(replay(case | {"variants": {"tolerance": 0.05}}, function) for case in chosen)


def test_a_stop_on_a_plateau_is_no_fault():
    # Two wide components that each cover both groups move apart faster with each round.
    offsets = [i / 100 for i in range(-6, 7)]
    points = [[-1 + offset] for offset in offsets] + [[1 + offset] for offset in offsets]
    case = cases_of()[0] | {"points": points, "k": 2}
    assert judge(case, [[0.5, 0.5], [[-0.7], [0.7]], [[[0.51]], [[0.51]]]])
    assert not judge(case, [[0.5, 0.5], [[-0.99], [0.99]], [[[0.02]], [[0.02]]]])


def test_only_a_loose_tolerance_allows_near_copies():
    case = first_case("one small group")
    answer = copies(case["points"], 2, shift=1e-3)
    assert not judge(case | {"variants": {"tolerance": 1e-6}}, answer)
    assert judge(case | {"variants": {"tolerance": 1e-3}}, answer)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("start", ["kmeans", "k-means++", "random", "random_from_data"])
def test_ten_rounds_are_too_few(start):
    estimator = GaussianMixture(max_iter=10, tol=0, init_params=start, random_state=0)
    assert "one more EM round" in first_failure(estimator, "slow convergence")


def test_ten_rounds_from_the_best_of_several_starts_are_too_few():
    assert "one more EM round" in first_failure(partial(ours, max_iter=10), "slow convergence")


# Spare components


@pytest.mark.parametrize("shape", ["full", "tied", "any"])
def test_copies_of_the_overall_gaussian_are_caught(shape):
    assert "has only 1" in first_failure(copies, "plain", variants=f"covariance={shape}")


def test_near_copies_are_caught_where_they_would_soon_part():
    assert "has only 1" in first_failure(partial(copies, shift=0.1), "one small group")


@pytest.mark.parametrize(
    ("family", "shape"), [("plain", "full"), ("one small group", "tied"), ("overlapping", "full")]
)
def test_near_copies_are_legal_where_they_may_part_slowly(family, shape):
    case = first_case(family, variants=f"covariance={shape}")
    assert judge(case, copies(case["points"], 2, shift=1e-3))


def with_spare(points, k, share):
    """The fit of k - 1 components, and a copy of the last that takes this share of its weight."""
    weights, means, covariances = map(list, em(points, k - 1))
    weights[-1:] = [weights[-1] * (1 - share), weights[-1] * share]
    return weights, [*means, means[-1]], [*covariances, covariances[-1]]


def test_a_copy_among_three_components_is_caught():
    case = next(case for case in cases_of() if case["k"] == 3)
    assert "has only 2" in judge(case, with_spare(case["points"], 3, share=0.5)).reason


def test_no_weight_for_one_of_three_components_is_caught():
    case = next(case for case in cases_of() if case["k"] == 3)
    weights, means, covariances = with_spare(case["points"], 3, share=0)
    means[-1] = means[-1] + 1000
    assert "has only 2" in judge(case, [weights, means, covariances]).reason


def test_one_of_two_components_may_not_be_nearly_empty():
    assert "holds no point" in first_failure(partial(with_spare, share=1e-5), "overlapping")


def test_tied_components_may_meet_in_one_group():
    # The best tied fit of two components has one for the first group, and one for the other two.
    points = [[center + offset] for center in (0, 1000, 1100) for offset in range(-6, 7)]
    points = [*points[::13], *(point for i, point in enumerate(points) if i % 13)]
    variance = 14 + 50**2 * 2 / 3
    answer = [[1 / 6, 1 / 6, 2 / 3], [[0], [0], [1050]], [[[variance]]] * 3]
    case = first_case("plain", variants="covariance=tied") | {"points": points, "k": 3}
    assert judge(case, answer)


def test_the_size_of_a_collapsed_component_is_free():
    points = [[float(x)] for x in range(-12, 13)] + [[200.0]]
    answer = [[25 / 26, 1 / 26], [[0], [200]], [[[52]], [[0.1]]]]
    case = first_case("plain") | {"points": points}
    assert judge(case, answer)
    assert not judge(case | {"version": 2}, answer)


@pytest.mark.parametrize("version", [1, 2])
def test_old_cases_allow_copies_and_any_shape(version):
    case = two_tilted_groups() | {"version": version}
    assert replay(case, copies) and replay(case, partial(ours, covariance="diag"))


# The declared shape


@pytest.mark.parametrize("shape", ["diag", "tied", "spherical"])
def test_a_simpler_shape_must_be_declared(shape):
    case = two_tilted_groups()
    answer = ours(case["points"], case["k"], covariance=shape)
    assert not judge(case, answer)
    assert judge(case | {"variants": {"covariance": shape}}, answer)
    assert judge(case | {"variants": {"covariance": "any"}}, answer)


def test_a_freer_shape_than_the_declared_one_is_caught():
    assert "and not VVI" in first_failure(em, "plain", variants="covariance=diag")


def test_the_report_names_the_shape_that_would_pass():
    report = conform("gaussian_mixture", partial(ours, covariance="tied"), only="negative")
    assert report.failures[0].reason.endswith("covariance=tied")


def test_an_unknown_shape_is_refused_when_the_cases_are_made():
    with pytest.raises(pc.InputError, match="covariance"):
        cases("gaussian_mixture", variants="covariance=diagonal")


# Stored answers


def assert_is_stored_answer(found, case):
    for part, stored in zip(found, case["answer"], strict=True):
        assert numpy.array(part) == pytest.approx(numpy.array(stored), rel=case["rtol"], abs=0)


def test_other_code_gives_the_stored_answers():
    stored = cases_of(answers=True)
    assert {case["k"] for case in stored} == {1, 2, 3}
    for case in stored:
        x = numpy.array(case["points"])
        nearest = numpy.linalg.norm(x - x[: case["k"], None], axis=2).argmin(0)
        r = 1.0 * (nearest == numpy.arange(case["k"])[:, None])
        assert_is_stored_answer(m_step(x, r, ridge=1e-6, fault=""), case)


@pytest.mark.parametrize("shape", ["diag", "tied", "spherical"])
def test_the_stored_answers_have_the_declared_shape(shape):
    stored = cases_of(answers=True, weights=True, variants=f"covariance={shape}")
    assert {case["k"] for case in stored} == {1, 2, 3}
    for case in stored:
        found = ours(case["points"], case["k"], case["weights"], covariance=shape, restarts=1)
        assert_is_stored_answer(found, case)


def test_no_answer_is_stored_if_the_code_chooses_its_shape():
    assert cases_of(answers=True, variants="covariance=any") == []


# check_mixture on each of mclust's shapes

NOISE = numpy.random.default_rng(0).normal(size=(3, 8, 2))
GROUPS = NOISE @ [[[3, 1], [0, 1]], [[1, -1], [0, 2]], [[6, 3], [0, 2]]] + [[[0]], [[90]], [[200]]]
FREE = numpy.array([numpy.cov(group.T, bias=True) for group in GROUPS])


def constrained(letter, values):
    """A value for each component. In mclust's letters, they are 0 (I), equal (E) or varying (V)."""
    if letter == "I":
        return numpy.zeros_like(values)
    if letter == "E":
        return numpy.full_like(values, values[0])
    return values


def shaped(shape, numbers):
    """Covariances from the logs of volumes, the logs of proportions, and angles."""
    rows = numbers.reshape(3, 3)
    volumes, ratios, angles = (constrained(letter, row) for letter, row in zip(shape, rows))
    cos = numpy.cos(angles)
    sin = numpy.sin(angles)
    axes = [[cos, -sin], [sin, cos]]
    variances = numpy.exp([volumes + ratios, volumes - ratios])
    return numpy.einsum("uwj,wj,vwj->juv", axes, variances, axes)


@cache
def best_numbers(shape):
    """By a general optimiser, which knows nothing of the M-step's formulas."""

    def loss(numbers):
        matrices = shaped(shape, numbers)
        return numpy.linalg.slogdet(matrices)[1].sum() + (numpy.linalg.inv(matrices) * FREE).sum()

    return minimize(loss, numpy.array([1, 1, 2, 0.5, 0.5, 0.5, 0.3, 0.3, 0.3])).x


def check(matrices, **options):
    return check_mixture(GROUPS.reshape(-1, 2), [1 / 3] * 3, GROUPS.mean(1), matrices, **options)


@pytest.mark.parametrize("shape", MCLUST)
def test_the_best_fit_of_each_shape_passes(shape):
    matrices = shaped(shape, best_numbers(shape))
    assert check(matrices) and check(matrices, covariance=shape, tol=1e-8, regularization=0)


@pytest.mark.parametrize("shape", MCLUST)
def test_a_wrong_volume_proportion_or_angle_is_caught_in_each_shape(shape):
    for part in range(3 - shape.count("I")):
        numbers = best_numbers(shape) + 0.1 * (numpy.arange(9) == 3 * part)
        assert "one more EM round" in check(shaped(shape, numbers)).reason


def test_wrong_common_axes_are_caught_though_the_variances_along_them_are_right():
    axes = numpy.array([[0.6, -0.8], [0.8, 0.6]])
    matrices = axes @ (axes.T @ FREE @ axes * numpy.eye(2)) @ axes.T
    assert "one more EM round" in check(matrices).reason


def test_a_declared_shape_must_hold():
    assert check(FREE, covariance="EEV").reason == "the covariances have the shape VVV, and not EEV"


def test_a_declared_shape_is_not_narrowed():
    matrices = shaped("EEV", best_numbers("EEV"))
    assert "one more EM round" in check(matrices, covariance="full").reason


def test_an_unknown_shape_is_refused():
    with pytest.raises(pc.InputError, match="covariance"):
        check(FREE, covariance="VIV")
