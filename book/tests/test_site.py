"""The book as a reader meets it, in Chromium: python -m book --test."""

import ast
import re
from urllib.parse import unquote

from playwright.sync_api import Browser, FrameLocator, Locator, Page, expect

from book.__main__ import SITE
from book.editor import blank_step, parts
from book.exercises import solution
from book.prose import LESSONS
from book.runs import EXAMPLES
from pyclust.catalogue import METHODS
from pyclust.draw.marks import COLORS

FACTS = """() => ({
  links: [...document.querySelectorAll("a[href]")].map((a) => a.href),
  ids: [...document.querySelectorAll("[id]")].map((x) => x.id),
  overflow: document.documentElement.scrollWidth - document.documentElement.clientWidth,
  text: document.querySelector("article")?.textContent,
})"""
FORMS = """(forms) => forms.map((form) => [
  form.dataset.method,
  JSON.parse(form.dataset.shapes)[form.querySelector(".shape").value],
  Object.fromEntries(new FormData(form)),
])"""
ASK_WORKER = """(values) => new Promise((resolve) => {
  window.worker ??= new Worker("/_static/worker.js", { type: "module" });
  worker.onmessage = ({ data }) => data.started || resolve(data);
  worker.postMessage({ name: "book.runs:play", values });
})"""


def squeezed(text: str) -> str:
    """Without white space, or the marks that HTML stands in for: backticks and lists' numbers."""
    return re.sub(r"(?m)^ *\d+\. |[\s`]", "", text)


def outcome(form: Locator) -> tuple[str | None, str]:
    """Run the form, and wait for its state and its message."""
    form.locator(".run").click()
    expect(status := form.locator(".status")).to_have_attribute(
        "data-state", re.compile("right|wrong")
    )
    return status.get_attribute("data-state"), status.inner_text()


def run_and_stop(form: Locator) -> None:
    form.locator(".run").click()
    expect(form.locator(".status")).to_have_attribute("data-state", "running")
    form.get_by_role("button", name="Stop").click()
    expect(form.locator(".status")).to_have_text("Stopped.")


def expect_frame(player: FrameLocator, number: int) -> None:
    expect(player.locator("#count")).to_have_text(re.compile(f"^{number} / "))


def test_every_page_is_whole_fits_a_phone_and_links_to_what_exists(page: Page, site: str) -> None:
    names = [x.relative_to(SITE).as_posix() for x in SITE.rglob("*.html")]
    facts = {}
    for name in (name for name in names if not name.startswith("_static")):
        page.goto(name)
        facts[name] = page.evaluate(FACTS)
    assert [name for name in facts if facts[name]["overflow"]] == []
    for link in {link for x in facts.values() for link in x["links"] if link.startswith(site)}:
        name, _, anchor = unquote(link.removeprefix(site)).partition("#")
        assert (SITE / name).is_file() and (not anchor or anchor in facts[name]["ids"]), link
    for name, path in LESSONS.items():
        _, _, prose = (ast.get_docstring(ast.parse(path.read_text("utf-8"))) or "").partition("\n")
        assert squeezed(prose) in squeezed(facts[f"lessons/{name}.html"]["text"]), name
        assert f"{site}lessons/{name}.html" in facts["index.html"]["links"]


def test_a_player_steps_by_button_and_by_keyboard(page: Page) -> None:
    page.goto("lessons/kmeans.html")
    player = page.frame_locator("iframe[src]")
    player.get_by_label("Next frame").click()
    expect(player.locator("#title")).to_have_text("round 1: assign")
    page.keyboard.press("ArrowRight")
    expect(player.locator("#title")).to_have_text("round 1: update")
    page.keyboard.press("Home")
    expect_frame(player, 1)
    assert page.workers == []


def test_a_player_is_as_tall_as_its_page(page: Page) -> None:
    page.goto("lessons/agnes.html")
    page.locator("iframe[src]").scroll_into_view_if_needed()
    page.wait_for_function("""() => {
      const frame = document.querySelector("iframe");
      return Math.abs(frame.offsetHeight - frame.contentDocument.body.offsetHeight) < 3;
    }""")


def test_clicked_points_are_clustered(page: Page) -> None:
    page.goto("lessons/kmeans.html")
    form = page.locator(".playground")
    form.get_by_role("button", name="Clear").click()
    assert outcome(form) == (
        "wrong",
        "There are no points yet. Pick a shape, or click in the square.",
    )
    for x, y in (40, 40), (60, 50), (50, 70), (270, 280), (290, 260), (170, 20):
        form.locator(".pad").click(position={"x": x, "y": y})
    form.get_by_role("button", name="Undo").click()
    form.locator("[name=k]").fill("6")
    state, text = outcome(form)
    assert state == "wrong" and "5" in text and "Error" not in text
    form.locator("[name=k]").fill("2")
    assert outcome(form)[0] == "right"
    player = form.frame_locator("iframe")
    expect_frame(player, 1)
    player.get_by_label("Next frame").press("End")
    expect(player.locator("#title")).to_contain_text("update")
    assert sorted(player.locator(f'#panels g[fill="{x}"]').count() for x in COLORS[:2]) == [2, 3]


def test_every_playground_runs_with_its_defaults(page: Page) -> None:
    """One worker answers for all the pages' forms, since each new one takes seconds to start."""
    forms = []
    for name in {example.lesson for example in EXAMPLES}:
        page.goto(f"lessons/{name}.html")
        forms += page.locator(".playground").evaluate_all(FORMS)
    assert {method for method, _, _ in forms} == set(METHODS)
    for values in forms:
        answer = page.evaluate(ASK_WORKER, values)
        assert answer["ok"] and 'id="slider"' in answer["html"], (values[0], answer["text"])


def test_a_playground_stops(page: Page) -> None:
    page.goto("lessons/clara.html")
    form = page.locator(".playground")
    form.locator("[name=samples]").fill("1000000000")
    run_and_stop(form)


def test_an_exercise_stops_an_endless_answer_refuses_a_wrong_one_and_accepts_the_right_one(
    page: Page,
) -> None:
    page.goto("lessons/kmeans.html")
    form, editor = page.locator(".exercise"), page.get_by_label("Your code")
    editor.fill("def assign(points, centers):\n    return sum(iter(int, 1))")
    run_and_stop(form)
    editor.fill("def assign(points, centers):\n\n    return '<b>' + 1")
    assert "raised at line 3." in outcome(form)[1]
    right = "\n".join(parts("kmeans", solution("kmeans"))[1])
    editor.fill(right.replace("dist(point, center)", "abs(point[0] - center[0])"))
    state, text = outcome(form)
    assert state == "wrong" and "smallest input" in text
    editor.fill(right)
    assert outcome(form)[0] == "right"


def test_an_attempt_is_typed_by_keyboard_and_kept(page: Page) -> None:
    page.goto("lessons/dbscan.html")
    (editor := page.get_by_label("Your code")).fill("if x:")
    for key in "Enter", "Tab", "y", "Escape", "Tab":
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Mark")).to_be_focused()
    page.reload()
    expect(editor).to_have_value("if x:\n        y")
    page.get_by_role("button", name="Start again").click()
    expect(editor).to_have_value(blank_step("dbscan"))


def test_a_page_reads_and_plays_without_pyodide(
    browser: Browser, site_without_pyodide: str
) -> None:
    with browser.new_context() as context:
        (page := context.new_page()).goto(f"{site_without_pyodide}lessons/dbscan.html")
        assert "Python could not be loaded" in outcome(page.locator(".playground"))[1]
        expect(page.locator("article")).to_contain_text("density-reachable")
        page.frame_locator("iframe[src]").get_by_label("Next frame").click()
        expect_frame(page.frame_locator("iframe[src]"), 2)
