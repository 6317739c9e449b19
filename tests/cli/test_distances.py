"""A file of distances is used as one, or refused. The towns are at 0, 2, 9 and 13 on a road."""

import pytest

from pyclust.catalogue import METHODS

BARE = "0,2,9,13\n2,0,7,11\n9,7,0,4\n13,11,4,0\n"
NAMED = ",Ayr,Ely,Rye,Wem\nAyr,0,2,9,13\nEly,2,0,7,11\nRye,9,7,0,4\nWem,13,11,4,0\n"
NEEDED = {
    "lvq": "--classes side",
    "dense_grid": "--cell-size 5 --min-points 1",
    "clique": "--bins 2 --min-points 1",
}


def heights(report):
    return [merge[2] for merge in report["merges"]]


@pytest.mark.parametrize(
    "content",
    [
        BARE,
        NAMED,
        "a,b,c,d\n" + BARE,
        NAMED.partition("\n")[2],
        NAMED.replace(",0", ",-"),
        NAMED.replace("Ayr", "id_1").replace("Ely", "id_2"),
        BARE.replace("0,2,9", "1e-9,2,9"),
        ",a,b,c,d\na,0,,,\nb,2,0,,\nc,9,7,0,\nd,13,11,4,0\n",
        ",a,b,c,d\na,,2,9,13\nb,,,7,11\nc,,,,4\nd,,,,\n",
        "a,b,c,d\n0,0,0,0\n2,0,0,0\n9,7,0,0\n13,11,4,0\n",
        ",d,a,b,c\na,13,0,2,9\nb,11,2,0,7\nc,4,9,7,0\nd,0,13,11,4\n",
        "no,a,b,c,d,side\n5,0,2,9,13,1\n6,2,0,7,11,1\n7,9,7,0,4,2\n8,13,11,4,0,2\n",
    ],
)
def test_every_layout_gives_the_roads_own_gaps(command, content):
    assert heights(command.json(content, "agnes -k 2 --linkage single")) == [2, 4, 7]


@pytest.mark.parametrize(
    "words",
    [
        *("kmedoids", "clara -k 2", "agnes", "diana -k 2", "hdbscan --min-cluster-size 2"),
        *("dbscan --eps 5 --min-points 2", "optics --eps 5 --min-points 2"),
    ],
)
def test_methods_for_items_use_it(command, words):
    report = command.json(NAMED, f"{words} --plot p.svg --picture scatter")
    assert (report["metric"], report["labels"]) == ("precomputed", [0, 0, 1, 1])


@pytest.mark.parametrize("name", [name for name in METHODS if METHODS[name].takes != "items"])
def test_other_methods_refuse_by_name(command, name):
    words = f"{name} {NEEDED.get(name, '')}"
    content = "a,b,c,side\n0,2,9,l\n2,0,7,l\n9,7,0,r\n"
    assert f"{name} needs each row's own values" in command.refusal(content, words)


def test_the_summary_says_so_and_names_the_members(command):
    said = command.summary(NAMED, "kmedoids -k 2")
    assert "a square of distances" in said and "Rye, Wem" in said


def test_names_go_on_the_dendrogram(command):
    assert {"Ayr", "Ely", "Rye", "Wem"} <= set(command.picture(NAMED, "agnes -k 2"))


def test_another_metric_takes_the_rows_as_points(command):
    assert heights(command.json(BARE, "agnes -k 2 --metric manhattan"))[0] == 2 + 2 + 2 + 2


@pytest.mark.parametrize("name", ["kmeans", "birch", "kprototypes"])
def test_methods_for_points_have_that_way_out_too(command, name):
    padded = BARE.replace("\n", ",0\n")
    assert command.json(padded, f"{name} -k 2 --metric euclidean")["labels"] == [0, 0, 1, 1]


def test_a_square_table_of_measurements_is_left_alone(command):
    assert command.json("a,b,c\n1,2,3\n2,3,4\n3,4,5\n", "agnes -k 2")["metric"] == "euclidean"


def test_links_are_taken_for_distances_only_on_request(command):
    links = "a,b,c,d\n0,1,0,0\n1,0,1,0\n0,1,0,1\n0,0,1,0\n"
    assert "table of links" in command.refusal(links, "agnes -k 2")
    assert command.json(links, "agnes -k 2 --metric precomputed")["metric"] == "precomputed"


@pytest.mark.parametrize(
    ("content", "options", "message"),
    [
        ("a,b,c\n1,.8,-.1\n.8,1,.2\n-.1,.2,1\n", "", "similarities or correlations"),
        ("a,b,c\n1,,\n.8,1,\n.1,.2,1\n", "", "similarities or correlations"),
        ("a,b,c\n4,2,1\n2,9,3\n1,3,5\n", "", "4 on its diagonal"),
        (",a,b,c\nb,2,,\nc,9,7,\nd,13,11,4\n", "", "give a triangle its diagonal"),
        ("a,b,c\n0,2,9\n3,0,7\n9,7,0\n", "", "'a' and 'b' is 2.0 one way and 3.0 back"),
        ("a,b,c,d\n0,2,9,1e9\n3,0,7,99\n9,7,0,99\n1e9,99,99,0\n", "", "symmetric"),
        ("a,b,c\n0,-2,9\n-2,0,7\n9,7,0\n", "", "not negative"),
        (NAMED.replace(",13", ","), "", "'Ayr' and 'Wem' is missing"),
        ("7,30,12,5\n" + BARE, "", "--header yes"),
        (",7,30,12\n7,0,2,9\n30,2,0,7\n12,9,7,0\n", "", "--header yes"),
        ("a\nb 2\nc 9 7\nd 13 11 4\ne 20 18 11 7\n", "", "triangle|line"),
        ("x,y\n1,2\n3,4\n5,6\n", "--metric precomputed", "3 rows and 2 columns"),
        (NAMED, "--scale mad", "drop --scale"),
        (NAMED, "--weights Ayr=2", "drop --weights"),
        (NAMED, "--ignore Ayr", "drop --ignore"),
        (NAMED, "--by gap", "drop --by"),
    ],
)
def test_what_is_not_a_square_of_distances_is_refused(command, content, options, message):
    said = command.refusal(content, f"agnes -k 2 {options}")
    assert any(words in said for words in message.split("|"))
