"""kinds and weights as dicts."""

from functools import partial

import pandas
import pytest

import pyclust as pc
from pyclust import InputError, Interval, Nominal

ROWS = [[10, 1, "oak"], [20, 2, "oak"], [50, 3, "ash"]]
FRAME = pandas.DataFrame(ROWS, columns=["height", "plot", "tree"])


@pytest.fixture(params=["frame", "file"])
def table(request, tmp_path):
    FRAME.to_csv(path := tmp_path / "trees.csv", index=False)
    return FRAME if request.param == "frame" else pc.read_table(path)


def test_kinds_that_are_left_out_are_inferred(table):
    assert pc.Gower(table, kinds={"plot": Nominal()}).kinds == [Interval(), Nominal(), Nominal()]


def test_weights_that_are_left_out_are_1(table):
    assert pc.Gower(table, weights={"plot": 0, "height": 3})(*ROWS[:2]) == 3 * 0.25 / 4


def test_minkovdm_takes_kinds_by_name(table):
    assert pc.MinkovDM(table, [0, 0, 1], kinds={"plot": Nominal()})(*ROWS[:2]) == 10


def test_kprototypes_takes_kinds_by_name(table):
    assert pc.kprototypes(table, 1, kinds={"height": Nominal()}).prototypes == [(10, 2, "oak")]


def test_describe_takes_kinds_by_name(table):
    traits = pc.describe(table, [0, 0, 1], kinds={"plot": Nominal()}).clusters[1].traits
    assert {trait.column: trait.value for trait in traits}["plot"] == 3


def test_columns_with_no_names_go_by_index():
    assert pc.Gower(ROWS, weights={2: 5}).weights == [1, 1, 5]


def test_a_series_goes_by_its_names():
    assert pc.Gower(FRAME, weights=pandas.Series({"tree": 4, "height": 2})).weights == [2, 1, 4]


def test_a_series_with_no_names_goes_by_position():
    assert pc.Gower(FRAME, weights=pandas.Series([4, 3, 2])).weights == [4, 3, 2]


def test_minkowski_takes_weights_by_name():
    metric = partial(pc.minkowski, p=1, weights={"plot": 5})
    assert pc.pairwise(FRAME[["height", "plot"]], metric=metric)[0, 1] == 15


@pytest.mark.parametrize(("rows", "key"), [(FRAME, "age"), (FRAME, 0), (ROWS, "plot"), (ROWS, 3)])
def test_an_unknown_column_is_an_error(rows, key):
    with pytest.raises(InputError, match=f"weights names {key!r}, but the columns are"):
        pc.Gower(rows, weights={key: 2})


def test_the_recipe_for_daisys_ordinals():
    """daisy(data.frame(ordered(c("b", "c", "f", "c"), letters[1:7]), c(1, 5, 2, 9)), "gower")"""
    rows = list(zip("bcfc", [1, 5, 2, 9]))
    gower = pc.Gower(rows, kinds={0: pc.Ordinal("bcdef")})
    assert [gower(rows[0], row) for row in rows[1:]] == [0.375, 0.5625, 0.625]
