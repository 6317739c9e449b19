"""Finding one's way: the front page, the sidebar, the search, and a site in a sub-folder."""

from pathlib import Path

import pytest
from playwright.sync_api import Browser, Page, expect

from book.__main__ import SITE, Server
from book.prose import LESSONS

CUT_WITH_NO_SIGN = """async () => {
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  await new Promise((done) => requestAnimationFrame(done));
  return [...document.querySelectorAll("article *")]
    .filter((x) => /auto|scroll/.test(getComputedStyle(x).overflowX) && !x.closest("form"))
    .filter((x) => x.checkVisibility() && x.scrollWidth > x.clientWidth + 1)
    .filter((x) => !getComputedStyle(x, "::before").content.includes("Scroll"))
    .map((x) => x.textContent.slice(0, 60));
}"""
SIGNS_IN_EACH_FRAME = """async () => {
  const counts = [];
  while (counts.length < 20) {
    await new Promise(requestAnimationFrame);
    counts.push(document.querySelectorAll(".scrolls").length);
  }
  return counts;
}"""


@pytest.mark.parametrize(
    ("words", "pages"),
    [
        ("core point", {"lessons/dbscan.html", "course/07-density.html"}),
        ("k-means", {"lessons/kmeans.html", "course/04-kmeans.html"}),
        ("dendrogram", {"lessons/agnes.html", "course/06-hierarchies.html"}),
        ("centroid", {"lessons/kmeans.html", "course/04-kmeans.html"}),
    ],
)
def test_a_search_puts_the_page_that_explains_it_first(
    words: str, pages: set[str], page: Page
) -> None:
    page.goto(f"search.html?q={words}")
    address = page.locator("ul.search li a").first.get_attribute("href") or ""
    assert address.partition("#")[0] in pages


def test_the_first_result_of_a_search_quotes_its_page(page: Page) -> None:
    page.goto("search.html?q=dendrogram")
    expect(page.locator("ul.search li").first.locator(".context")).to_contain_text("dendrogram")


def test_a_search_leaves_out_source_files(page: Page) -> None:
    page.goto("search.html?q=import")
    expect(page.locator(".search-summary")).to_contain_text("finished")
    addresses = page.locator("ul.search li a").evaluate_all("(links) => links.map((a) => a.href)")
    assert addresses and not [address for address in addresses if ".py.html" in address]


def test_nothing_is_cut_off_on_a_phone_without_a_sign(page: Page) -> None:
    cut = {}
    for name in "kmeans", "em", "spectral", "hdbscan", "affinity_propagation":
        page.goto(f"lessons/{name}.html")
        cut[name] = page.evaluate(CUT_WITH_NO_SIGN)
    assert not any(cut.values()), cut


def test_the_sign_does_not_flicker_on_a_block_that_almost_fits(page: Page) -> None:
    page.goto("lessons/affinity_propagation.html")
    counts = page.evaluate(SIGNS_IN_EACH_FRAME)
    assert len(set(counts[10:])) == 1, counts


def test_the_two_steps_of_kmeans_are_whole_on_a_phone(page: Page) -> None:
    page.goto("lessons/kmeans.html")
    steps = page.locator(".display", has_text="put each point")
    assert steps.evaluate("(block) => block.scrollWidth <= block.clientWidth")


def test_the_contents_and_the_sidebar_give_a_lesson_one_title(page: Page) -> None:
    page.goto("index.html")
    titles = "(links) => Object.fromEntries(links.map((a) => [a.pathname, a.textContent]))"
    in_sidebar = page.locator(".sidebar-tree a[href^=lessons]").evaluate_all(titles)
    in_contents = page.locator("article li a[href^=lessons]").evaluate_all(titles)
    assert in_sidebar == in_contents and len(in_contents) == len(LESSONS)


def test_the_sidebar_follows_the_page(page: Page) -> None:
    page.set_viewport_size({"width": 1280, "height": 700})
    page.goto("lessons/silhouette.html")
    expect(page.locator(".current-page > a")).to_be_in_viewport(timeout=5000)


def test_the_front_page_leads_to_the_licence_of_pyodide(page: Page) -> None:
    page.goto("index.html")
    page.locator("article").get_by_role("link", name="licences").click()
    expect(page.locator("article")).to_contain_text("Mozilla Public License")


def test_the_site_works_from_a_sub_folder(browser: Browser, site_in_a_folder: str) -> None:
    page = browser.new_page()
    missing: list[str] = []
    page.on("response", lambda x: missing.append(x.url) if x.status >= 400 else None)
    page.goto(f"{site_in_a_folder}course/04-kmeans.html")
    form = page.locator(".playground").first
    form.locator(".run").click()
    form.locator(".status[data-state=right]").wait_for(timeout=120_000)
    page.close()
    assert missing == []


def test_a_busy_port_is_refused(tmp_path: Path) -> None:
    with Server(0, SITE) as first, pytest.raises(OSError):
        Server(first.server_port, tmp_path)
