"""A copy of the folder works wherever it is put, with the standard library alone."""

import ast
import os
import re
import shutil
import signal
import subprocess
import sys

import pytest

from scripts.write_stub import stub
from support import LESSONS, ROOT

JOB = """
points = [[0], [1], [2], [10], [11], [12]]
results = [
    pc.kmeans(points, 2), pc.kmedoids(points, 2, metric="gower"), pc.dbscan(points, 2, 2),
    pc.gaussian_mixture(points, 2), pc.dense_grid(points, 3, 1), pc.choose_k(points, [2, 3]).best,
]
assert all(result.labels == pc.agnes(points).cut(k=2) == [0, 0, 0, 1, 1, 1] for result in results)
assert all(hasattr(pc, name) for name in pc.__all__)
"""
MELONS = str(ROOT / "examples/data/watermelon.csv")
LAYERS = [
    ["lessons", "limits", "catalogue"],
    ["frozen"],
    ["core"],
    ["dissimilarity", "tables"],
    ["neighbors"],
    ["partition"],
    ["hierarchy", "grid", "model", "density"],
    ["validity"],
    ["saving"],
    ["arrays", "oracle", "draw", "__init__"],
    ["vendor"],
    ["cli", "estimators"],
    ["__main__"],
]
SOURCES = sorted((ROOT / "pyclust").rglob("*.py"))


def python(folder, *words):
    """Run Python with no site-packages and none of the caller's settings."""
    command = [sys.executable, "-S", "-E", *words]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)


def test_a_renamed_copy_inside_another_package(tmp_path):
    optional = shutil.ignore_patterns("arrays", "oracle", "draw", "cli", "__pycache__")
    shutil.copytree(ROOT / "pyclust", tmp_path / "app/_vendor/clusters", ignore=optional)
    done = python(tmp_path, "-c", "from app._vendor import clusters as pc" + JOB)
    assert done.stdout == done.stderr == ""  # library calls print nothing


def test_from_a_zip_file(tmp_path):
    shutil.make_archive(tmp_path / "lib", "zip", ROOT, "pyclust")
    script = "import sys; sys.path.insert(0, 'lib.zip'); import pyclust as pc" + JOB
    script += "print(pc.__file__, pc.oracle.check_kmeans(points, results[0].labels).ok)"
    assert python(tmp_path, "-c", script).stdout.split() == [
        os.path.join("lib.zip", "pyclust", "__init__.py"),
        "True",
    ]


def imports_of(path):
    """Each module that a file imports, in a function or not. Ours start with a dot."""
    folders = path.relative_to(ROOT / "pyclust").parts[:-1]
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = ["", *folders[: len(folders) + 1 - node.level]] if node.level else []
            for alias in node.names:
                yield ".".join([*base, *filter(None, [node.module]), alias.name])


def chapter_of(path):
    return path.relative_to(ROOT / "pyclust").parts[0].removesuffix(".py")


def test_imports_run_one_way_but_for_the_one_that_loads_arrays():
    depth = {name: i for i, layer in enumerate(LAYERS) for name in layer}
    upward = [
        (path.relative_to(ROOT).as_posix(), target)
        for path in SOURCES
        if path.name != "frozen.py"  # which is never run
        for name in imports_of(path)
        if name.startswith(".") and (target := name.split(".")[1]) != chapter_of(path)
        if depth.get(target, depth["__init__"]) >= depth[chapter_of(path)] or target == "arrays"
    ]
    assert upward == [("pyclust/neighbors/inputs.py", "arrays")]


def test_only_the_standard_library_is_imported():
    sources = [path for path in SOURCES if chapter_of(path) != "estimators"]
    names = {name.split(".")[0] for path in sources for name in imports_of(path)}
    assert names - {""} <= sys.stdlib_module_names


def test_a_lesson_imports_nothing_of_the_package():
    assert [name for path in LESSONS for name in imports_of(path) if name[0] == "."] == []


def needs():
    """The table of docs/vendoring.md: each chapter, and the others that it needs."""
    for row in re.findall(r"(?m)^\| `\w+/`.*", (ROOT / "docs/vendoring.md").read_text("utf-8")):
        chapters, needed = (re.findall(r"`(\w+)/`", cell) for cell in row.split("|")[1:3])
        yield from ((chapter, needed) for chapter in chapters if chapter not in ("arrays", "cli"))


@pytest.mark.parametrize(("chapter", "needed"), list(needs()))
def test_a_pruned_copy_loads_its_chapter(chapter, needed, tmp_path):
    folders = {path.name for path in (ROOT / "pyclust").iterdir() if path.is_dir()}
    gone = folders - {"lessons", "core", chapter, *needed}
    shutil.copytree(ROOT / "pyclust", tmp_path / "copy_", ignore=shutil.ignore_patterns(*gone))
    modules = [
        f"copy_.{chapter}.{path.stem}" for path in (ROOT / "pyclust" / chapter).glob("[a-z]*.py")
    ]
    assert (
        python(tmp_path, "-c", f"import {', '.join(modules)}; print('loaded')").stdout == "loaded\n"
    )


def test_type_checkers_see_the_same_names():
    written = (ROOT / "pyclust/__init__.pyi").read_text()
    assert written == stub(), "run python -m scripts.write_stub"


def test_a_closed_pipe_ends_quietly():
    command = [sys.executable, "-m", "pyclust", "kmeans", MELONS, "-k", "3", "--ignore", "ripe"]
    with subprocess.Popen(
        command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_progress_shows_on_a_terminal_and_ctrl_c_leaves_nothing(tmp_path):
    screen, terminal = os.openpty()
    command = [sys.executable, "-m", "pyclust", "kmeans", MELONS, "-k", "3", "--ignore", "ripe"]
    command += ["--restarts", "1000000", "--output", str(tmp_path / "out.csv")]

    def interruptible():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(command, cwd=ROOT, stderr=terminal, preexec_fn=interruptible) as process:
        os.close(terminal)
        shown = os.read(screen, 1000)
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130 and b"clustering 30 rows" in shown
    os.close(screen)
    assert list(tmp_path.iterdir()) == []
