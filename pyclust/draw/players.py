"""The player: the frames of a run as one HTML page, which needs no network.

Most shapes appear in many frames, so the page lists each once, and a frame is a list of their
numbers. A user's text is escaped where it goes into SVG, and set as text everywhere else.
"""

import json
import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from html import escape
from typing import Any

from ..core.checks import Points
from ..core.files import write_whole
from .film import Film
from .svg import element

STYLE = """
body { margin: 0; font: 15px/1.4 Helvetica, Arial, sans-serif; color: #222; background: white }
main { max-width: 900px; padding: 8px; margin: auto; box-sizing: border-box }
nav { display: flex; gap: 6px; align-items: center }
button { font: inherit; min-width: 40px; min-height: 36px; cursor: pointer }
#play { min-width: 64px } input { flex: 1; min-width: 40px } #count { white-space: nowrap }
#panels { display: flex; flex-wrap: wrap; justify-content: center }
#panels svg { min-width: 0; max-width: 560px; font-size: 12px; fill: #222 }
#key { display: flex; flex-wrap: wrap; gap: 0 14px; min-height: 21px; font-size: 13px }
#key svg { vertical-align: middle } p { margin: 6px 0; min-height: 4.2em }
"""
BODY = """<main><nav>
<button id="back" aria-label="Previous frame">&lt;</button><button id="play">Play</button>
<button id="next" aria-label="Next frame">&gt;</button>
<input id="slider" type="range" min="0" value="0" aria-label="Frame"><span id="count"></span>
</nav><div id="panels"></div><div id="key"></div>
<p aria-live="polite"><b id="title"></b><br><span id="caption"></span></p>
<noscript>This player needs JavaScript.</noscript></main>"""
SCRIPT = """
const $ = (id) => document.getElementById(id);
const { pool, frames } = JSON.parse($("film").textContent), last = frames.length - 1;
const joined = (numbers) => numbers.map((i) => pool[i]).join("");
let now = 0, timer = null;
function show(i) {
  const frame = frames[now = Math.max(0, Math.min(last, i))];
  $("panels").innerHTML = joined(frame.panels);
  $("key").innerHTML = joined(frame.key);
  $("title").textContent = frame.title;
  $("caption").textContent = frame.caption;
  $("count").textContent = `${now + 1} / ${last + 1}`;
  $("slider").value = now;
  $("slider").setAttribute("aria-valuetext", frame.title);
}
function pause() { clearInterval(timer); timer = null; $("play").textContent = "Play"; }
function go(i) { pause(); show(i); }
function toggle() {
  if (timer) return pause();
  show(now < last ? now + 1 : 0);
  $("play").textContent = "Pause";
  const delay = Math.max(200, Math.min(1400, 30000 / last));
  timer = setInterval(() => (now < last ? show(now + 1) : pause()), delay);
}
$("slider").max = last;
$("slider").oninput = (event) => go(+event.target.value);
$("back").onclick = () => go(now - 1);
$("next").onclick = () => go(now + 1);
$("play").onclick = toggle;
onkeydown = (event) => {
  const to = { ArrowLeft: now - 1, ArrowRight: now + 1, Home: 0, End: last }[event.key];
  const plays = event.key === " " && event.target.tagName !== "BUTTON";
  if (event.altKey || event.ctrlKey || event.metaKey || (to === undefined && !plays)) return;
  event.preventDefault();
  plays ? toggle() : go(to);
};
show(0);
"""


@dataclass(frozen=True)
class Player:
    """A page. str() gives its HTML."""

    markup: str = field(repr=False)

    def __str__(self) -> str:
        return self.markup

    def _repr_html_(self) -> str:
        """In a frame of its own, so that several players in a notebook leave each other alone."""
        looks = "width: 100%; max-width: 920px; height: 620px; border: 0"
        settings = f'title="Player" sandbox="allow-scripts" style="{looks}"'
        return f'<iframe {settings} srcdoc="{escape(self.markup)}"></iframe>'

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write it to a file that any browser can open."""
        write_whole(path, self.markup.encode())


def player(
    points: Points, rounds: Iterable[Any], *, names: Iterable[object] | None = None,
    row_names: Iterable[object] | None = None,
) -> Player:  # fmt: skip
    """Play what a _steps function yields. The arrow keys step, and the space bar plays."""
    return page(Film(points, rounds, names, row_names))


def page(film: Film) -> Player:
    pool: dict[str, int] = {}

    def numbered(parts: Iterable[str]) -> list[int]:
        return [pool.setdefault(part, len(pool)) for part in parts]

    frames = []
    for scene in film.scenes:
        panels, key = [], []
        for width, height, parts in film.panels(scene):
            size = f'viewBox="0 0 {width} {height}" style="flex: {width} 1 {width * 2 // 3}px"'
            opening = f'<svg {size} role="img" aria-labelledby="caption">'
            panels += numbered([opening, *parts, "</svg>"])
        for look, words in scene.key:
            mark = element("svg", look.svg((9, 9), 5), width=18, height=18)
            key += numbered([element("span", f"{mark} {escape(words)}")])
        frames.append(dict(zip(scene._fields[:2], scene), panels=panels, key=key))
    data = json.dumps({"pool": list(pool), "frames": frames}, separators=(",", ":"))
    data = data.replace("<", "\\u003c")  # so that nothing in it can end the script
    return Player(
        '<!doctype html>\n<html lang="en"><meta charset="utf-8"><title>pyclust player</title>\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<link rel="icon" href="data:,"><style>{STYLE}</style>\n{BODY}\n'
        f'<script id="film" type="application/json">{data}</script>\n<script>{SCRIPT}</script>\n'
    )
