"""A lesson stands alone, is short, and passes the oracle by itself."""

import ast
import re
import shutil
import subprocess
import sys
from importlib import import_module
from math import dist
from random import Random
from statistics import median

import pytest

from pyclust import lessons
from pyclust.lessons.agnes import scipy_rows
from pyclust.lessons.diana import diana
from pyclust.lessons.em import em, m_step
from pyclust.lessons.hdbscan import hdbscan
from pyclust.lessons.k_distances import k_distances
from pyclust.lessons.kmeans import kmeans
from pyclust.lessons.kmeans_plus_plus import kmeans_plus_plus
from pyclust.lessons.optics import optics
from pyclust.oracle import TASKS, conform
from support import LESSONS

PYTHONS = [sys.executable, "pypy3"]


@pytest.mark.parametrize("python", PYTHONS, ids=["cpython", "pypy"])
@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_its_doctests_pass_in_an_empty_folder(path, python, tmp_path):
    if not shutil.which(python):
        pytest.skip(f"needs {python}")
    shutil.copy(path, tmp_path)
    command = [python, "-I", "-S", "-m", "doctest", "-v", path.name]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0 and re.search(r"(?m)^[1-9]\d* passed", done.stdout), done.stdout


def lines_of_code(path):
    text = path.read_text("utf-8")
    docstrings = {
        line
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        for line in range(node.lineno, node.end_lineno + 1)
    }
    lines = enumerate(map(str.strip, text.splitlines()), 1)
    return sum(1 for i, line in lines if line and line[0] != "#" and i not in docstrings)


def test_lessons_are_short():
    counts = list(map(lines_of_code, LESSONS))
    assert median(counts) <= 50 and max(counts) <= 90


def test_the_table_of_contents_lists_every_lesson():
    listed = re.findall(r"(?m)^    (\w+)  ", lessons.__doc__)
    assert sorted(listed) == sorted(path.stem for path in LESSONS)


def walk(points, min_points):
    found = {p: r for p, r, _ in optics(points, k_distances(points, min_points))}
    return list(found), [found[p] for p in range(len(points))]


def kmeans_own_start(points, k):
    return kmeans(points, list(kmeans_plus_plus(points, k, Random(0).random, candidates=8)))


def gaussian_mixture(points, k):
    labels = kmeans_own_start(points, k)
    start = m_step(list(zip(*points)), [[float(x == j) for x in labels] for j in range(k)])
    *_, (mixture, _) = em(points, start, tol=1e-4)
    return list(zip(*mixture))


def merges(points):
    splits = list(diana([[dist(x, y) for y in points] for x in points]))[::-1]
    return scipy_rows(len(points), [(left[0], right[0], h) for left, right, h in splits])


# The tasks that take two lessons, or only a part of what one gives.
COMPOSED = {
    "kmeans_own_start": kmeans_own_start,
    "gaussian_mixture": gaussian_mixture,
    "hdbscan": lambda *arguments: hdbscan(*arguments)[0],
    "optics": walk,
    "diana": merges,
}


@pytest.mark.parametrize("task", TASKS)
def test_each_task_has_a_lesson_that_conforms(task):
    modules = (import_module(f"pyclust.lessons.{path.stem}") for path in LESSONS)
    found = [vars(module)[task] for module in modules if task in vars(module)]
    (function,) = [COMPOSED[task]] if task in COMPOSED else found
    report = conform(task, function, seconds=0)
    assert report.ok, str(report)
