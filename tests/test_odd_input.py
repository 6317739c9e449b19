"""Odd input to every public function: the outcome is an answer without NaN, or an InputError."""

import dataclasses
import inspect
from collections.abc import Iterator
from contextlib import suppress
from math import inf, nan
from xml.etree import ElementTree

import numpy
import pytest
from hypothesis import given, settings, strategies as st

import pyclust as pc
from pyclust import InputError
from pyclust.catalogue import METHODS
from pyclust.cli.main import main
from pyclust.dissimilarity.metrics import NAMED
from pyclust.hierarchy.agnes import LINKAGES

N = 5
either = st.sampled_from
JUNK = either(
    [None, nan, inf, -1, 0, 1.5, 1e300, True, "", "a", b"a", [], [[]], [None], {}, {1}, 2j, len]
)
NUMBERS = either([0, 1, 2, -1, 0.1, 5e-324, 1e-300, 1e-160, 1e-9, 1.7e9, 2**53 + 1, 1e149, -1e149])
WORDS = either(["a", "b", "", None, True])
AMOUNTS = either([1, 0.5, 2, 5e-324, 1e-200, 1e150, inf])
COUNTS = st.integers(1, 3) | either([N, 50])


def lists(cells, size=N):
    return st.lists(cells, min_size=size, max_size=size)


PAIRS = lists(lists(NUMBERS, 2))
POINTS = (
    PAIRS
    | lists(lists(NUMBERS, 1))
    | lists(lists(NUMBERS, 3))
    | lists(NUMBERS, 2).map(lambda p: [p] * N)
)
POINTS |= PAIRS.map(numpy.array) | lists(lists(NUMBERS, 2), 1)
ROWS = POINTS | lists(st.tuples(NUMBERS | st.none(), WORDS)) | lists(lists(NUMBERS | JUNK, 2))
LABELS, ROW = lists(st.integers(-1, 2)) | lists(WORDS), st.integers(0, N - 1)
KINDS = either(
    [
        None,
        pc.Interval(),
        pc.Ratio(),
        pc.Ratio("rank"),
        pc.Ordinal(),
        pc.Nominal(),
        pc.Binary(),
        pc.Asymmetric(),
    ]
)
TREES = PAIRS.map(pc.agnes)

# What each parameter might reasonably be given. Every one is also given junk.
BY_NAME = {
    "points square means centers": POINTS,
    "rows items data": ROWS | PAIRS.map(pc.pairwise) | lists(st.text("ab", max_size=2)),
    "x y": lists(NUMBERS, 2) | lists(WORDS, 2) | lists(st.integers(0, 1), 2),
    "a b": POINTS | WORDS,
    "labels reference groups classes names row_names": LABELS,
    "values levels reachability": lists(NUMBERS) | lists(WORDS),
    "weights": lists(NUMBERS) | lists(NUMBERS, 2),
    "k min_points min_cluster_size bins per_class samples sample_size sample most": COUNTS,
    "restarts max_iter epochs seed": st.integers(1, 3),
    "p eps max_eps cell_size threshold": AMOUNTS,
    "gamma rate tol regularization beta height mark rtol": AMOUNTS,
    "init order medoids": lists(ROW, 2) | lists(lists(NUMBERS, 2), 2) | st.just("random"),
    "must_link cannot_link": st.lists(st.tuples(ROW, ROW), max_size=3),
    "ks": st.lists(st.integers(1, 4), max_size=2),
    "kinds": lists(KINDS, 2),
    "columns": lists(WORDS, 2),
    "metric distance": either(sorted(NAMED)),
    "linkage": either(LINKAGES),
    "kernel": either(["flat", "gaussian"]),
    "bandwidth": AMOUNTS,
    "preference damping": either([0, 0.7, -1, -5e-324, -1e300]),
    "tree": TREES,
    "merges": TREES.map(lambda tree: tree.merges),
    "covariances": lists(lists(lists(NUMBERS, 2), 2), N),
    "result": PAIRS.map(lambda points: pc.optics(points, 2)),
    "rounds": PAIRS.map(lambda points: list(pc.kmeans_steps(points, 1))),
    "noise converged": either(["drop", "cluster", True]),
    "method": either(
        ["std", "range", "fasterpam", "random-swap", "kmedoids", "agnes", "gaussian_mixture"]
    ),
    "box copies squared trim": either(["columns", "keep", True, 0]),
    "by": either(["gap", "bic", "calinski_harabasz", "elbow"]),
    "covariance": either(["tied", "diag", "spherical"]),
    "border split scatter precision": either(
        ["first", "noise", "farthest-pair", "pairwise", "float32"]
    ),
    "variants": either(["strict_eps", "excludes_self", "alternating", "tolerance=0.1"]),
    "xp": st.just(numpy),
}
PLAUSIBLE = {name: strategy for names, strategy in BY_NAME.items() for name in names.split()}
ANY = COUNTS | AMOUNTS | st.booleans()  # for a parameter that is not listed
FITTED = [pc.Scaler, pc.Gower, pc.MinkovDM, pc.Mahalanobis, pc.DistanceMatrix, pc.Tree]
PUBLIC = [
    f for name in pc.__all__ if inspect.isfunction(f := getattr(pc, name)) and name != "read_table"
]
PUBLIC += [getattr(pc.draw, name) for name in pc.draw.__all__ if name.islower()]
PUBLIC += [getattr(pc.oracle, name) for name in pc.oracle.__all__ if name.startswith("check_")]


def assert_no_nan(value):
    if isinstance(value, pc.draw.Svg):
        shapes = (str(node.attrib) for node in ElementTree.fromstring(str(value)).iter())
        assert not any("nan" in shape or "inf" in shape for shape in shapes)
    elif isinstance(value, pc.DistanceMatrix):
        assert_no_nan(value.tolist())
    elif dataclasses.is_dataclass(value):
        assert_no_nan([x for name, x in vars(value).items() if name[0] != "_"])
    elif isinstance(value, list | tuple | Iterator | dict):
        for item in value.values() if isinstance(value, dict) else value:
            assert_no_nan(item)
    else:
        assert value == value


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("function", PUBLIC + FITTED, ids=lambda function: function.__name__)
@settings(max_examples=settings().max_examples // 2)
@given(st.data())
def test_an_answer_or_a_reason(function, data):
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "options"]
    chosen = [
        p.name for p in parameters if p.default is p.empty or data.draw(st.integers(0, 3)) == 3
    ]
    arguments = {name: data.draw(PLAUSIBLE.get(name, ANY), label=name) for name in chosen}
    if data.draw(st.integers(0, 3)) == 3:
        arguments[data.draw(either(parameters)).name] = data.draw(
            JUNK.filter(lambda x: x is not len)
        )
    with suppress(InputError):
        assert_no_nan(result := function(**arguments))
        for name in {"predict", "predict_proba", "classify", "inverse"} & set(dir(result)):
            assert_no_nan(getattr(result, name)(data.draw(ROWS | JUNK)))
        if isinstance(result, pc.Gower | pc.MinkovDM | pc.Mahalanobis):
            assert_no_nan(result(data.draw(PLAUSIBLE["x"]), data.draw(PLAUSIBLE["y"])))


CELLS = either(
    [
        *("1", "2", "3", "4.5", "-1", "1,5", "1e400", "1e-320", "1e149", "5%", "(1)", "²", "1 2"),
        *("NA", "", "x", "y", "id", "#", "# a", '"', "'", "Total", "é", "=A1"),
        *("2024-01-02", "01/02/03", "9999-12-31 23:59:59.9", "0001-01-01"),
    ]
)
TABLES = st.builds(
    lambda rows, mark, end: end.join(map(mark.join, rows)).encode(),
    st.integers(1, 3).flatmap(
        lambda d: st.lists(
            lists(CELLS, d) | lists(either("1234"), d) | st.lists(CELLS, max_size=4), max_size=8
        )
    ),
    either(",,;\t |"),
    either(["\n", "\r\n"]),
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("tables")


@settings(max_examples=settings().max_examples * 4)
@given(TABLES | st.binary(max_size=20), either(sorted(METHODS)))
def test_any_file_gives_a_table_or_a_reason(folder, content, method):
    (path := folder / "table.csv").write_bytes(content)
    with suppress(InputError):
        columns, rows = pc.read_table(path)
        assert_no_nan(rows)
        assert {len(row) for row in rows} == {len(set(columns))}
    needed = {
        "lvq": "--classes x",
        "clique": "--bins 2 --min-points 1",
        "dense_grid": "--cell-size 1 --min-points 1",
    }
    options = [
        *needed.get(method, "").split(),
        "--plot",
        str(folder / "p.svg"),
        "--output",
        str(folder / "o.csv"),
    ]
    assert main([method, str(path), *options]) in (0, 2)
