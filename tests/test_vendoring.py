"""A copy of the folder works wherever it is put, with the standard library alone."""

import os
import re
import shutil
import signal
import subprocess
import sys

import pytest

from scripts.write_stub import stub
from support import ROOT

JOB = """
points = [[0], [1], [2], [10], [11], [12]]
results = [
    pc.kmeans(points, 2), pc.kmedoids(points, 2, metric="gower"), pc.dbscan(points, 2, 2),
    pc.cluster_table(points, "hdbscan", min_cluster_size=3), pc.gaussian_mixture(points, 2),
    pc.dense_grid(points, 3, 1), pc.choose_k(points, [2, 3]).best,
]
assert all(result.labels == pc.agnes(points).cut(k=2) == [0, 0, 0, 1, 1, 1] for result in results)
assert all(hasattr(pc, name) for name in pc.__all__)
"""
MELONS = str(ROOT / "examples/data/watermelon.csv")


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


def needs():
    """The table of docs/vendoring.md: each chapter, and the others that it needs."""
    for row in re.findall(r"(?m)^\| `\w+/`.*", (ROOT / "docs/vendoring.md").read_text("utf-8")):
        chapters, needed = (re.findall(r"`(\w+)/`", cell) for cell in row.split("|")[1:3])
        for chapter in chapters:
            if chapter not in ("arrays", "analysis", "cli"):  # Their rows are not plain lists.
                yield chapter, needed


@pytest.mark.parametrize(("chapter", "needed"), list(needs()))
def test_a_pruned_copy_loads_its_chapter(chapter, needed, tmp_path):
    folders = {path.name for path in (ROOT / "pyclust").iterdir() if path.is_dir()}
    gone = folders - {"lessons", "core", chapter, *needed}
    shutil.copytree(ROOT / "pyclust", tmp_path / "copy_", ignore=shutil.ignore_patterns(*gone))
    files = [path.relative_to(ROOT / "pyclust") for path in ROOT.glob(f"pyclust/{chapter}/**/*.py")]
    on_request = ("array", "radius.py") if chapter == "validity" else ("array",)
    files = [path for path in files if not path.name.startswith(on_request)]
    modules = [".".join(["copy_", *path.with_suffix("").parts]) for path in files]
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
def test_progress_shows_on_a_terminal_and_ctrl_c_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.delenv("PYCLUST_PROGRESS")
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
