"""How many faults does the oracle catch? Mutate each lesson, and put each mutant to its task.

    python benchmarks/mutants/run.py [TASK ...] [--survivors] [--inputs] [--seed N]

A mutant is a lesson with one small change (changes.py). It gets the cases that `conform` runs by
default. One that passes them all is a survivor, and gets other inputs: the cases of other seeds,
and random ones from its subject. The table counts the mutants by what became of them:

    caught               it gave an illegal answer to a default case, or raised an exception
    stopped              it ran out of CPU time or memory on a default case, so it counts as caught
    missed               it survived, but failed on another input: the default cases have a gap
    legal but different  it was always legal, but did not always give the lesson's answer. Read
                         these, since one of them could show a judge that is too lenient
    never different      it gave the lesson's answer to every small input

To add a subject, list it in SUBJECTS, in any file here that is named subjects_*.py:

    def call_dbscan(lesson, points, eps, min_points):   # the modules, then the task's arguments
        return lesson.dbscan(points, eps, min_points)

    def random_dbscan(rng):                             # rng is the oracle's RandomData
        return [odd_points(rng), 3 * rng.share(), 1 + rng.below(30)]

    SUBJECTS = [Subject("dbscan", ("dbscan",), call_dbscan, random_dbscan)]

The random inputs should be unlike the oracle's families, or they can find no gap. Those that are
not well defined are left out. subject.py has the other fields, and odd_inputs.py has odd_points.
This needs only the standard library, but its limits on time and memory need Linux.
"""

import argparse
import json
import os
import resource
import sys
from collections import Counter
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from time import process_time

HERE = Path(__file__).resolve().parent
sys.path.insert(1, str(HERE.parents[1]))

from subject import Subject  # noqa: E402
from trial import Fate, Finding, Result, Trial  # noqa: E402

MOST_BYTES = 2 * 1024**3  # beyond this a mutant gets a MemoryError, and the machine is safe
SURVIVORS = (Fate.MISSED, Fate.DIFFERENT, Fate.SAME)


def all_subjects() -> list[Subject]:
    subjects = []
    for path in sorted(HERE.glob("subjects_*.py")):
        subjects += import_module(path.stem).SUBJECTS
    return subjects


def print_row(cells: Sequence[object]) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def print_counts(name: str, counts: Counter[Fate], seconds: float) -> None:
    caught = counts[Fate.CAUGHT] + counts[Fate.STOPPED]
    illegal = caught + counts[Fate.MISSED]
    share = f"{caught / illegal:.1%}" if illegal else ""
    print_row([name, counts.total(), *(counts[fate] for fate in Fate), share, f"{seconds:.0f}"])


def print_finding(finding: Finding, with_input: bool) -> None:
    if finding.case is not None:
        print(f"      {finding.case['family']}: {finding.reason}")
        if with_input:
            print(f"      {json.dumps(finding.case)}")


def print_survivors(name: str, results: list[Result], with_inputs: bool) -> None:
    for fate in SURVIVORS:
        chosen = [result for result in results if result.finding.fate is fate]
        if chosen:
            print(f"\n{name}, {fate.value}:")
        for where, change, finding in chosen:
            print(f"  {where}  {change}")
            print_finding(finding, with_inputs and fate is Fate.MISSED)


def main() -> None:
    parser = argparse.ArgumentParser(description="Put mutants of the lessons to the oracle.")
    parser.add_argument("tasks", nargs="*", metavar="TASK", help="the default is every task")
    parser.add_argument("--survivors", action="store_true", help="list each survivor's change")
    parser.add_argument("--inputs", action="store_true", help="add the input that shows a miss")
    parser.add_argument("--seed", type=int, default=0, help="of the default cases")
    options = parser.parse_args()

    subjects = all_subjects()
    if unknown := set(options.tasks) - {subject.task for subject in subjects}:
        parser.error(f"there is no subject for {', '.join(sorted(unknown))}")
    if options.tasks:
        subjects = [subject for subject in subjects if subject.task in options.tasks]
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))

    headings = ["Task", "Mutants", *(fate.value.capitalize() for fate in Fate)]
    headings += ["Caught, of the illegal", "CPU seconds"]
    print_row(headings)
    print_row(["---"] + ["---:"] * (len(headings) - 1))
    results: dict[str, list[Result]] = {}
    faults_of_lessons: dict[str, list[Finding]] = {}
    totals: Counter[Fate] = Counter()
    for subject in subjects:
        start = process_time()
        trial = Trial(subject, options.seed)
        results[subject.name] = list(trial.results())
        faults_of_lessons[subject.name] = trial.faults_of_lesson
        counts = Counter(result.finding.fate for result in results[subject.name])
        totals += counts
        print_counts(subject.name, counts, process_time() - start)
    print_counts("All", totals, process_time())

    for name, faults in faults_of_lessons.items():
        if faults:
            print(f"\n{name}: the unchanged lesson fails {len(faults)} inputs. The first is:")
            print_finding(faults[0], options.inputs)
        if options.survivors or options.inputs:
            print_survivors(name, results[name], options.inputs)


if __name__ == "__main__":
    if os.environ.get("PYTHONHASHSEED") != "0":
        # The order of a set of strings would change from run to run, and with it some mutants.
        os.execve(sys.executable, sys.orig_argv, os.environ | {"PYTHONHASHSEED": "0"})
    main()
