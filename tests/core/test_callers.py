"""Entry points that read an argument in a way of their own."""

import decimal

import pandas
import pytest

import pyclust as pc

ROWS = [[0, 1], [1, 1], [8, 2], [9, 2]]


def test_a_fitted_metric_refuses_a_file_with_reordered_columns(tmp_path):
    (path := tmp_path / "t.csv").write_text("b,a\n1,2\n3,5\n")
    gower = pc.Gower(pandas.DataFrame(ROWS, columns=["a", "b"]))
    with pytest.raises(pc.InputError, match="in that order"):
        pc.pairwise(pc.read_table(path), metric=gower)


def test_ks_may_be_a_set():
    assert pc.choose_k(ROWS, {2, 3}).k == 2


@pytest.mark.parametrize("pairs", [{frozenset({0, 3})}, pandas.DataFrame([(0, 3)])])
def test_links_may_be_sets_or_a_frame(pairs):
    labels = pc.constrained_kmeans(ROWS, 2, must_link=pairs).labels
    assert labels[0] == labels[3]


def test_describe_takes_kinds_by_the_names_that_it_is_given():
    found = pc.describe(ROWS, [0, 0, 1, 1], columns=["x", "zone"], kinds={"zone": pc.Nominal()})
    assert "zone is 2" in str(found)


def test_a_picture_ignores_the_decimal_context():
    with decimal.localcontext(decimal.Context(prec=1, traps=[decimal.FloatOperation])):
        assert "<svg" in str(pc.draw.scatter(ROWS, [0, 0, 1, 1]))
