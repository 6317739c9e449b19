"""--weights, and what the summary and the picture say of the columns and the scores."""

import pytest

from support import close

BOX = "x,y\n0,0\n0,3\n4,0\n4,3\n"  # wider than it is tall
HANDS = "hand,age\n" + "".join(f"{hand},{age}\n" for age in (20, 22, 60, 62) for hand in "LR")
STRAY = "x,side\n0,l\n1,l\n10,r\n11,r\n50,r\n"


@pytest.mark.parametrize(
    "words",
    [
        *("kmeans -k 2", "kmedoids -k 2", "clara -k 2", "kprototypes -k 2", "birch -k 2"),
        *("constrained_kmeans -k 2", "agnes -k 2", "diana -k 2", "hdbscan --min-cluster-size 2"),
        *("dbscan --eps 5 --min-points 2", "optics --eps 5 --min-points 2"),
        *("dense_grid --cell-size 5 --min-points 1", "agnes -k 2 --metric gower"),
        "gaussian_mixture -k 2 --covariance spherical",
    ],
)
def test_a_heavy_column_decides(command, words):
    assert command.json(BOX, f"{words} --weights y=100")["labels"] == [0, 1, 0, 1]


@pytest.mark.parametrize(
    ("options", "distance"),
    [
        ("", (4 * 3**2 + 4**2) ** 0.5),
        ("--scale range", (4 + 1) ** 0.5),
        ("--metric manhattan", 4 * 3 + 4),
    ],
)
def test_the_weight_is_that_of_the_columns_term(command, options, distance):
    report = command.json("x,y\n0,0\n3,4\n", f"agnes -k 1 --weights x=4 {options}")
    assert report["merges"][0][2] == pytest.approx(distance)


def test_gowers_weights(command):
    report = command.json("hand,age\nL,20\nR,20\nL,60\n", "agnes -k 2 --weights hand=0.25")
    assert report["merges"][0][2] == pytest.approx(0.25 / 1.25)


def test_centres_stay_in_the_files_units(command):
    report = command.json(BOX, "kmeans -k 2 --scale std --weights y=9 --weights x=0.5")
    assert report["centers"] == close([[2, 0], [2, 3]], abs=1e-12)


def test_gamma_does_not_undo_a_weight(command):
    report = command.json(HANDS, "kprototypes -k 2 --weights age=0.01")
    assert (report["gamma"], report["labels"]) == (pytest.approx(401), [0, 1] * 4)


@pytest.mark.parametrize(
    ("content", "words", "message"),
    [
        (HANDS, "kmodes --weights hand=2", "every mismatch as 1"),
        (HANDS, "kprototypes --weights hand=2", "--gamma"),
        (BOX, "gaussian_mixture --weights x=2", "each column's scale"),
        (BOX, "clique --bins 2 --min-points 1 --weights x=2", "each column's scale"),
        (BOX, "agnes --metric mahalanobis --weights x=2", "has no weights"),
        (BOX, "agnes --metric haversine --weights x=2", "has no weights"),
        (BOX, "kmeans --weights x=0", "--ignore"),
        (BOX, "kmeans --weights z=2", "no column 'z'"),
        (BOX, "kmeans --weights x=2 --ignore x", "not clustered on"),
        *((BOX, f"kmeans --weights {w}", "COLUMN=W") for w in ("x", "2", "x=-1", "x=nan", "x=inf")),
    ],
)
def test_a_weight_that_cannot_work_is_refused(command, content, words, message):
    assert message in command.refusal(content, words)


def test_clusters_that_restate_a_category_are_pointed_out(command):
    said = command.summary(HANDS, "kmedoids -k 2 --weights hand=5")
    assert "merely restate hand; --weights hand=0.5" in said


def test_a_lower_weight_is_the_remedy(command):
    report = command.json(HANDS, "kmedoids -k 2 --weights hand=0.1")
    assert (report["restates"], report["labels"]) == (None, [0] * 4 + [1] * 4)


def test_clusters_that_divide_a_category_do_not_restate_it(command):
    assert command.json(HANDS, "kmedoids -k 4")["restates"] is None


def test_a_name_in_the_remedy_is_quoted_for_the_shell(command):
    said = command.summary(HANDS.replace("hand", "$(hand)"), "kmedoids -k 2")
    assert "--weights '$(hand)=0.1'" in said


def test_the_gower_scatter_says_what_its_axes_follow(command):
    first, second = (text for text in command.picture(HANDS, "kmedoids -k 2") if "Gower" in text)
    assert "hand" in first and "age" in second


def test_scores_say_that_noise_was_left_out(command):
    words = "dbscan --eps 2 --min-points 2 --reference side"
    assert "the noise (1 row, 20%) is left out of silhouette" in command.summary(STRAY, words)
    assert command.json(STRAY, words)["noise_left_out"] == 1


def test_scores_say_nothing_of_noise_where_there_is_none(command):
    assert "noise" not in command.summary(BOX, "kmeans -k 2")
