"""The benchmark that mutates the lessons. Its figures rest on these steps."""

from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest

FOLDER = Path(__file__).parents[2] / "benchmarks" / "mutants"

SOURCE = '''\
USED = 5
UNUSED = 7
def reached(x: list[1 + 1]):
    """A docstring, with 1 + 1."""
    first = x[0]
    x.sort()
    if first < USED:
        raise ValueError(2 + 2)
def not_reached(x):
    return x + UNUSED
'''


@pytest.fixture(autouse=True)
def benchmark_on_path(monkeypatch):
    monkeypatch.syspath_prepend(FOLDER)


def test_only_reached_code_that_can_affect_an_answer_is_changed():
    mutants = import_module("mutator").mutants_of(SOURCE, reached={5, 6, 7, 8})
    assert {(mutant.line, mutant.change) for mutant in mutants} == {
        (1, "5  ->  6"),
        (1, "5  ->  4"),
        (5, "0  ->  1"),
        (5, "0  ->  -1"),
        (6, "x.sort()  ->  pass"),
        (7, "if first < USED:  ->  if True:"),
        (7, "if first < USED:  ->  if False:"),
        (7, "first < USED  ->  first <= USED"),
        (7, "first < USED  ->  first > USED"),
    }


def test_each_mutant_has_only_its_own_change():
    mutants = import_module("mutator").mutants_of("y = a + 1", reached={1})
    expected = ["y = a - 1", "y = a", "y = 1", "y = a + 2", "y = a + 0"]
    assert [mutant.source for mutant in mutants] == expected


def never_ends(x, y):
    while True:
        pass


def differences(x, y):
    return sum(a != b for a, b in zip(x, y))


@pytest.mark.parametrize(
    ("hamming", "fate"),
    [
        (lambda x, y: 1 + differences(x, y), "caught"),
        (lambda x, y: differences(x, y) % 256, "caught"),
        (lambda x, y: (differences(x, y), x.clear())[0], "caught"),
        (never_ends, "stopped"),
        (lambda x, y: differences(x, y) + x.count(99), "missed"),
        (lambda x, y: float(differences(x, y)), "legal but different"),
        (differences, "never different"),
    ],
)
def test_each_kind_of_mutant_gets_its_fate(hamming, fate):
    subject = import_module("subject").Subject(
        "hamming",
        lessons=("edit_distance",),
        adapter=lambda lesson, x, y: lesson.hamming(x, y),
        random_input=lambda rng: [[99], [rng.below(3)]],
        random_count=1,
    )
    trial = import_module("trial").Trial(subject, seed=0)
    finding = trial.finding([SimpleNamespace(hamming=hamming)], depends_on_size=True)
    assert finding.fate.value == fate
