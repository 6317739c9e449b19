"""A lesson stands alone, is short, and passes the oracle by itself."""

import ast
import re
import shutil
import subprocess
import sys
from functools import partial
from importlib import import_module
from statistics import median

import pytest

from book.exercises import EXERCISES, own_start
from pyclust import lessons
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


# The tasks that take two lessons, or only a part of what one gives.
COMPOSED = {"kmeans_own_start": own_start} | {
    exercise.task: partial(exercise.answer, import_module(f"pyclust.lessons.{name}"))
    for name, exercise in EXERCISES.items()
    if exercise.answer
}


@pytest.mark.parametrize("task", TASKS)
def test_each_task_has_a_lesson_that_conforms(task):
    modules = (import_module(f"pyclust.lessons.{path.stem}") for path in LESSONS)
    found = [vars(module)[task] for module in modules if task in vars(module)]
    (function,) = [COMPOSED[task]] if task in COMPOSED else found
    report = conform(task, function, seconds=0)
    assert report.ok, str(report)
