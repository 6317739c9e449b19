"""The cases of a version stay the same for good, and stored cases are judged as they were."""

import hashlib
import json
from pathlib import Path

import pytest

from pyclust.oracle import TASKS, judge, replay
from pyclust.oracle.generation import CaseMaker
from pyclust.oracle.terms import VERSION

HERE = Path(__file__).parent


def stored(version):
    lines = (HERE / f"cases_version_{version}.jsonl").read_text().splitlines()
    return [json.loads(line) for line in lines]


def task_of(record):
    return record["case"]["task"]


@pytest.mark.parametrize("record", stored(1), ids=task_of)
def test_a_stored_case_of_version_1_replays(record):
    assert record["case"]["version"] == 1 and judge(record["case"], record["answer"])
    assert not replay(record["case"], lambda *_: -7.5)


@pytest.mark.parametrize("record", stored(2), ids=task_of)
def test_a_stored_case_of_version_2_gets_the_verdicts_of_its_release(record):
    assert record["case"]["version"] == 2
    assert [judge(record["case"], answer).ok for answer in record["answers"]] == record["legal"]


def hash_of(task):
    """The hash of all the task's usual cases, and of some of those under each other option."""
    usual = {
        "precision": "float64",
        "linkages": None,
        "metric": "euclidean",
        "weights": False,
        "variants": (),
        "seed": 0,
    }
    others = [{"precision": "float32", "seed": 1}]
    if TASKS[task].takes_weights:
        others.append({"weights": True})
    if TASKS[task].takes_metric:
        others += [{"metric": metric} for metric in ("cosine", "haversine", "precomputed")]

    maker = CaseMaker(task, **usual)
    found = [*maker.small(), *maker.large(most_rows=TASKS[task].medium_rows)]
    for options in others:
        found += CaseMaker(task, **usual | options).small(lambda family: family == "plain")
    # The largest cases are slow to copy, so we take their arguments as the task gives them.
    found.append([large.arguments for large in maker.large_inputs])
    return hashlib.sha256(json.dumps(found).encode()).hexdigest()[:16]


@pytest.mark.parametrize("task", TASKS)
def test_the_cases_of_this_version_have_not_changed(task):
    """If this fails, do not edit the file: undo the change, or begin a new version."""
    hashes = json.loads((HERE / f"hashes_version_{VERSION}.json").read_text())
    assert hash_of(task) == hashes[task]
