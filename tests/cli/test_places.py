"""Places on the globe. One degree along a great circle is 111.195 km."""

import pytest

DEGREE = 111.195
SIXTY_NORTH = "5,60\n6,60\n40,60\n41,60\n"  # longitude first; a degree of it is half as long here
DATE_LINE = "lat,lon\n0,179\n0,-179\n0,160\n0,161\n"
TREE = "agnes -k 2 --metric haversine"


@pytest.mark.parametrize(
    "header",
    ["lon,lat", "LNG,LAT", "x,y", "pickup_longitude,pickup_latitude", "startLong,startLat",
     "POINT_X,POINT_Y", "Longitude (deg),Latitude (deg)", "east,lat", "lon2,north"],
)  # fmt: skip
def test_columns_are_matched_by_name(command, header):
    report = command.json(f"{header}\n{SIXTY_NORTH}", TREE)
    assert report["merges"][0][2] == pytest.approx(DEGREE / 2, rel=1e-4)


def test_other_columns_are_set_aside(command):
    content = "salary,lon,plate,lat\n1,5,3,60\n9,6,3,60\n4,40,2,60\n"
    assert command.json(content, TREE)["columns"] == ["lat", "lon"]


def test_an_order_that_names_do_not_settle_is_stated(command):
    assert "a was taken as the latitude" in command.summary("a,b\n" + SIXTY_NORTH, TREE)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a,b\n120,5\n121,6\n10,7\n", "'a' is taken by position"),
        ("lon,lat\n5,120\n6,121\n7,10\n", "'lat' is taken by name"),
        ("x,y\n530000,51\n531000,52\n540000,50\n", "as the longitude"),
        ("from_lat,from_lon,to_lat,to_lon\n1,2,3,4\n5,6,7,9\n", "choose two with --columns"),
        ("from_lat,to_lat\n1,2\n5,6\n", "one latitude and one longitude"),
    ],
)
def test_what_cannot_be_a_place_is_refused(command, content, message):
    assert message in command.refusal(content, TREE)


def test_centres_and_radii_at_the_date_line(command):
    report = command.json(DATE_LINE, TREE)
    assert [[a, abs(b)] for a, b in report["centers"]] == [[0, 180], [0, 160.5]]
    assert report["radii"] == pytest.approx([DEGREE, DEGREE / 2], rel=1e-5)


def test_the_description_at_the_date_line(command):
    assert "180; radius 111.2 km" in command.summary(DATE_LINE, TREE)


def test_a_medoid_is_its_clusters_centre(command):
    report = command.json("lat,lon\n0,0\n0,1\n0,3\n", "kmedoids -k 1 --metric haversine")
    assert (report["centers"], report["radii"]) == ([[0, 1]], pytest.approx([2 * DEGREE], rel=1e-5))


def test_eps_has_its_unit(command):
    words = "dbscan --metric haversine --eps 300 --min-points 2"
    assert "eps 300 km" in command.summary(DATE_LINE, words)


@pytest.mark.parametrize(
    ("words", "title"),
    [
        ("agnes -k 2", "height (km)"),
        ("optics --eps 300 --min-points 2", "reachability (km)"),
        ("dbscan --eps 300 --min-points 2 --picture k-distances", "k-distance (km)"),
    ],
)
def test_pictures_have_the_unit(command, words, title):
    assert title in command.picture(DATE_LINE, f"{words} --metric haversine")


@pytest.mark.parametrize("words", ["agnes --picture scatter", "kmedoids --picture steps"])
def test_longitude_runs_across_and_over_the_date_line(command, words):
    texts = command.picture(DATE_LINE, f"{words} -k 2 --metric haversine")
    upright, *_ = (text for text in texts if "rotate" in texts[text].get("transform", ""))
    assert upright.startswith("lat") and "170" in texts and "-100" not in texts


def test_plain_latitudes_and_longitudes_get_a_note(command):
    assert "--metric haversine" in command.summary(DATE_LINE, "kmeans -k 2")


def test_x_and_y_get_no_such_note(command):
    assert "haversine" not in command.summary("x,y\n" + SIXTY_NORTH, "kmeans -k 2")
