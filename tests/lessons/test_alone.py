"""A lesson stands alone, and passes the oracle by itself."""

import ast
import re
import shutil
import subprocess
import sys
from importlib import import_module
from math import dist
from random import Random

import pytest

from modes_support import LESSON
from pyclust import lessons
from pyclust.lessons import centroid_indices, diana, em, gower, hdbscan, optics
from pyclust.lessons.agnes import scipy_rows
from pyclust.lessons.k_distances import k_distances
from pyclust.lessons.kmeans import kmeans
from pyclust.lessons.kmeans_plus_plus import kmeans_plus_plus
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


def parsed(path):
    return ast.parse(path.read_text("utf-8"))


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_no_function_takes_one_of_the_lessons_own_steps(path):
    functions = [node for node in ast.walk(parsed(path)) if isinstance(node, ast.FunctionDef)]
    steps = {function.name for function in functions}
    for function in functions:
        defaults = {node.id for node in function.args.defaults if isinstance(node, ast.Name)}
        callables = {x.arg for x in function.args.args if "Callable" in ast.unparse(x)}
        assert not steps & (defaults | callables), function.name


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: path.stem)
def test_an_assignment_expression_is_the_whole_test_of_an_if_or_a_while(path):
    nodes = list(ast.walk(parsed(path)))
    tests = {node.test for node in nodes if isinstance(node, ast.If | ast.While)}
    assert {node for node in nodes if isinstance(node, ast.NamedExpr)} <= tests


def test_the_table_of_contents_lists_every_lesson():
    listed = re.findall(r"(?m)^    (\w+)  ", lessons.__doc__)
    assert sorted(listed) == sorted(path.stem for path in LESSONS)


def own_start(points, k):
    return kmeans(points, kmeans_plus_plus(points, k, Random(0).random, candidates=8))


def mixture(points, k):
    responsibilities = [[float(label == j) for j in range(k)] for label in own_start(points, k)]
    start = em.m_step(points, responsibilities)
    components, _ = list(em.em(points, start, tol=1e-4))[-1]
    return list(zip(*components))


def merges(points):
    splits = list(diana.diana([[dist(x, y) for y in points] for x in points]))[::-1]
    return scipy_rows(len(points), [(left[0], right[0], height) for left, right, height in splits])


def walk(points, min_points):
    found = {p: r for p, r, _ in optics.optics(points, k_distances(points, min_points))}
    return list(found), [found[p] for p in range(len(points))]


# The tasks that take two lessons, or only a part of what one gives.
COMPOSED = {
    "kmeans_own_start": own_start,
    "gower": lambda rows, x, y: gower.gower(x, y, gower.columns_of(rows)),
    "sse": centroid_indices.sse,  # Another lesson has a function of this name too.
    "gaussian_mixture": mixture,
    **LESSON,
    "diana": merges,
    "optics": walk,
    "hdbscan": lambda *arguments: hdbscan.hdbscan(*arguments)[0],
}


@pytest.mark.parametrize("task", [task for task in TASKS if not task.startswith("cut_")])
def test_each_task_has_a_lesson_that_conforms(task):
    """No lesson cuts a tree."""
    modules = (import_module(f"pyclust.lessons.{path.stem}") for path in LESSONS)
    found = [vars(module)[task] for module in modules if task in vars(module)]
    (function,) = [COMPOSED[task]] if task in COMPOSED else found
    report = conform(task, function, seconds=0)
    assert report.ok, str(report)
