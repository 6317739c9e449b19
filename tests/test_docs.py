"""Every example script, and every code block of the README and the docs, runs as written."""

import doctest
import inspect
import json
import re
import shlex
import shutil
import subprocess
import sys

import pytest

import pyclust
from support import LESSONS, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCKS = [
    pytest.param(language, code, id=f"{page.stem}-{i}")
    for page in PAGES
    for i, (language, code) in enumerate(
        re.findall(r"(?ms)^```(\w*)\n(.*?)^```", page.read_text("utf-8"))
    )
    if code not in ("python check.py\n", "python -m book\n")  # .ci/run runs these
]
SCRIPTS = [
    path.stem for path in sorted((ROOT / "examples").glob("*.py")) if path.stem != "test_peers"
]


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clone")
    for name in "pyclust", "examples":
        shutil.copytree(ROOT / name, folder / name)
    return folder


def python(folder, *words):
    """Run Python with no site-packages, as on a fresh machine."""
    done = subprocess.run(
        [sys.executable, "-S", "-E", *words], cwd=folder, capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.mark.parametrize(("language", "code"), BLOCKS)
def test_code_block(language, code, clone):
    if language == "pycon":
        example = doctest.DocTestParser().get_doctest(code, {}, "block", None, 0)
        failed, attempted = doctest.DocTestRunner().run(example)
        assert attempted and not failed
    elif language == "py":  # an excerpt
        assert any(code in path.read_text("utf-8") for path in LESSONS)
    elif language == "python" and "import pytest" in code:
        (clone / "test_block.py").write_text(code)
        command = [sys.executable, "-m", "pytest", "--quiet", "test_block.py"]
        subprocess.run(command, cwd=clone, check=True)
    elif language == "python":
        python(clone, "-c", code)
    elif language == "json":
        assert pyclust.oracle.replay(json.loads(code), lambda *case: pyclust.dbscan(*case).labels)
    else:
        for program, *words in map(shlex.split, code.splitlines()):
            if "node" in words and not shutil.which("node"):
                pytest.skip("needs Node.js")
            assert (language, program) == ("sh", "python") and python(clone, *words)


@pytest.mark.parametrize("script", SCRIPTS)
def test_example(script, clone):
    said = python(clone, "-m", f"examples.{script}")
    expected = {
        "books": "x8 grows into {x6, x7, x8, x10, x12, x18, x19, x20, x23}",
        "customers": "3 segments",
        "classify": "medoids: 100% right",
        "documents": "inflation\n\nTopic",
        "palette": "become 6",
        "genes": "correlation: adjusted Rand 1.00",
        "places": "Suva         region 2\nNuku'alofa   region 2",
        "proteins": "['B1', 'B2', 'B3', 'B4']",
    }
    assert (
        "HDBSCAN" in (clone / "gallery.svg").read_text()
        if script == "gallery"
        else expected[script] in said
    )


def test_the_reference_has_every_name_with_its_parameters():
    page = (ROOT / "docs/reference.md").read_text("utf-8")
    for module in pyclust, pyclust.draw:
        for name in set(module.__all__) - {"Svg", "Player"}:
            assert re.search(rf"`{name}\b", page), name
            for listed in re.findall(rf"(?<!has )`{name}\(([\w, ]+)\)`", page):  # not a method
                assert listed.split(", ") == list(
                    inspect.signature(getattr(module, name)).parameters
                )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_and_file_names_lead_somewhere(page):
    text = page.read_text("utf-8")
    targets = [page.parent / link for link in re.findall(r"\]\(([^)#]+)", text)]
    targets += [ROOT / "pyclust" / name for name in re.findall(r"(?<!\[)`(\w+/\w+\.py)`", text)]
    assert [target for target in targets if not target.exists()] == []


def test_the_guide_lists_every_lesson():
    page = (ROOT / "docs/guide.md").read_text("utf-8")
    assert [path.name for path in LESSONS if f"`lessons/{path.name}`" not in page] == []
