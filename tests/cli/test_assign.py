"""--assign: each new row's distance, and its marks."""

import pytest

LINE = "x\n0\n1\n2\n100\n101\n102\n"
DRINKS = "drink,age\ntea,20\ntea,22\ntea,24\nbeer,56\nbeer,58\nbeer,60\n"
METHODS = [
    *("kmeans -k 2", "constrained_kmeans -k 2", "birch -k 2", "kmedoids -k 2", "clara -k 2"),
    *("kprototypes -k 2", "dbscan --eps 1 --min-points 3"),
]


@pytest.mark.parametrize("words", METHODS)
def test_the_distance_is_to_the_middle_of_the_cluster(command, words):
    report = command.json(LINE, words, new="x\n1.5\n98\n")
    assert report["assigned_distances"] == pytest.approx([0.5, 3])


@pytest.mark.parametrize("words", [*METHODS, "gaussian_mixture -k 2"])
def test_rows_between_or_beyond_the_clusters_are_far(command, words):
    report = command.json(LINE, words, new="x\n2.2\n40\n-500\n")
    assert report["assigned_far"] == [False, True, True]


@pytest.mark.parametrize(
    "words", [*METHODS, "gaussian_mixture -k 2 --noise", "kmodes -k 2", "lvq --classes side"]
)
def test_no_fitted_row_is_far(command, words):
    content = "x,side\n" + "".join(f"{x},{x > 50}\n" for x in (0, 1, 2, 100, 101, 102, 900))
    assert not any(command.json(content, f"{words} --columns x", new=content)["assigned_far"])


def test_a_mixture_measures_in_standard_deviations(command):
    report = command.json("x\n-2\n2\n-2\n2\n", "gaussian_mixture -k 1 --regularization 0", "x\n6\n")
    assert report["assigned_distances"] == pytest.approx([3])


def test_the_distance_follows_the_scaling_and_the_weights(command):
    report = command.json("x\n0\n10\n", "kmeans -k 1 --scale range --weights x=4", new="x\n10\n")
    assert report["assigned_distances"] == pytest.approx([2 * 0.5])


def test_the_nearest_core_row_among_many(command):
    content = "x\n" + "".join(f"{x}\n" for x in range(200))
    report = command.json(content, "dbscan --eps 1 --min-points 3", new="x\n77.25\n250\n")
    assert report["assigned_distances"] == [0.25, 250 - 198]


def test_with_no_core_row_there_is_no_distance(command):
    report = command.json(LINE, "dbscan --eps 0.1 --min-points 3", new="x\n1\n")
    assert (report["assigned"], report["assigned_distances"]) == ([-1], [None])


def test_new_rows_of_a_file_of_distances(command):
    report = command.json("a,b,c\n0,1,3\n1,0,2\n3,2,0\n", "kmedoids -k 1", new="c,b,a\n2,4,5\n")
    assert report["assigned_distances"] == [4]


def test_new_places_are_measured_in_kilometres(command):
    words = "kmedoids -k 1 --metric haversine"
    report = command.json("lon,lat\n178,0\n179,0\n180,0\n", words, new="lat,lon\n0,-179.5\n")
    assert report["assigned_distances"] == pytest.approx([1.5 * 111.195], rel=1e-5)
    assert report["assigned_far"] == [False]


def test_one_wild_number_is_far_even_in_a_column_that_counts_for_little(command):
    content = "grams,metres\n1000,1.5\n2000,1.6\n8000,1.7\n9000,1.8\n"
    assert command.json(content, "kmeans -k 2", "grams,metres\n1500,160\n")["assigned_far"] == [
        True
    ]


@pytest.mark.parametrize("name", ["kmedoids", "kprototypes"])
def test_an_unseen_category_is_named(command, name):
    report = command.json(DRINKS, f"{name} -k 2", new="drink,age\nmilk,22\ntea,21\n,23\n")
    assert report["assigned_unseen"] == [{"drink": "milk"}, {}, {}]


def test_a_row_that_is_set_aside_keeps_its_place(command):
    report = command.json(DRINKS, "kmedoids -k 2 --missing drop", new="drink,age\ntea,\ntea,22\n")
    assert (report["assigned_distances"], report["assigned_far"]) == ([None, 0], [None, False])


def test_the_summary_shows_marked_rows_however_late_they_come(command):
    new = "drink,age\n" + "tea,22\n" * 60 + "milk,900\n"
    lines = command.summary(DRINKS, "kmedoids -k 2", new).splitlines()
    (line,) = (line for line in lines if "line 62" in line)
    assert "far outside the fitted data; unseen drink 'milk'" in line
