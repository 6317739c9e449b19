import json
from html import unescape
from xml.etree import ElementTree

import pytest

import pyclust as pc
from pyclust import draw
from pyclust.catalogue import METHODS
from pyclust.cli.main import main
from pyclust.draw.film import Film
from pyclust.draw.shapes import Dot, Ring
from support import MELONS, ROOT, arguments_for, blobs

POINTS = blobs(24, 2, 3, spread=0.5)[0]
HOSTILE = "</script><img src=x onerror=alert(1)>&\"'"


def frames_of(page):
    """Each frame, with the SVG of its panels and key written out."""
    film = json.loads(str(page).split('type="application/json">')[1].split("</script>")[0])
    written = ("".join(film["pool"][i] for i in x["panels"] + x["key"]) for x in film["frames"])
    return [x | {"svg": svg} for x, svg in zip(film["frames"], written)]


def steps_of(method, points):
    return list(method.load("_steps")(**arguments_for(method, points, 3)))


@pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)
def test_every_method_plays_and_users_text_stays_text(method):
    names = [f"{HOSTILE}{i}" for i in range(len(POINTS))]
    steps = steps_of(method, POINTS)
    frames = frames_of(draw.player(POINTS, steps, names=[HOSTILE, "y"], row_names=names))
    for frame in frames[0], frames[len(frames) // 2], frames[-1]:
        root = ElementTree.fromstring(f"<div>{frame['svg']}</div>")
        assert HOSTILE in [node.text for node in root.iter("text")] and not list(root.iter("img"))
        assert frame["title"] and frame["caption"] and "nan" not in frame["svg"]


@pytest.mark.parametrize("method", METHODS.values(), ids=METHODS)
@pytest.mark.parametrize(
    "points",
    [[(x,) for x, _ in POINTS], blobs(24, 3, 3, spread=0.5)[0]],
    ids=["one column", "three columns"],
)
def test_every_method_draws_other_widths(method, points):
    root = ElementTree.fromstring(str(draw.steps(points, steps_of(method, points), most=3)))
    assert 1 <= len(root.findall("{*}g")) <= 3


def test_the_page_asks_for_nothing_else():
    page = str(draw.player(POINTS, pc.kmeans_steps(POINTS, 2)))
    assert "//" not in page.replace("\\/", "") and "src=" not in page


def test_a_notebook_gets_the_same_page():
    page = draw.player(POINTS, pc.kmeans_steps(POINTS, 2), names=[HOSTILE, "y"])
    assert unescape(page._repr_html_().split('srcdoc="')[1].split('"')[0]) == str(page)


def test_k_means_assigns_with_the_old_centres_and_then_moves_them():
    start = [MELONS[i] for i in (5, 11, 23)]
    steps = list(pc.kmeans_steps(MELONS, 3, init=start))
    scenes = Film(MELONS, steps).scenes
    centers = [[x.at for x in s.shapes if isinstance(x, Ring) and x.words] for s in scenes]
    looks = [[x.look for x in s.shapes if isinstance(x, Dot)] for s in scenes]
    assert centers[:3] == [start, start, steps[0].centers]
    assert len(set(looks[0])) == 1 and len(set(looks[1])) == 3 and looks[1] == looks[2]


def test_the_trace_of_k_means_has_the_books_distances():
    step = next(pc.kmeans_steps(MELONS, 3, init=[MELONS[i] for i in (5, 11, 23)]))
    assert [round(x, 3) for x in step.traces[0].cells[0]] == [0.369, 0.506, 0.220, 2]
    assert "0.369" in str(step)


def test_rounds_of_other_rows_are_refused():
    with pytest.raises(pc.InputError, match="24 rows, but points has 23"):
        draw.player(POINTS[1:], pc.kmeans_steps(POINTS, 2))


def test_the_command_writes_a_player(tmp_path):
    table, path = str(ROOT / "examples/data/watermelon_mixed.csv"), tmp_path / "run.HTML"
    assert main(["kmedoids", table, "-k", "2", "--plot", str(path)]) == 0
    assert frames_of(path.read_text())
