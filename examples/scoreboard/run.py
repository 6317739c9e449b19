"""Run the oracle on real libraries, and rewrite their rows of the tables in docs/scoreboard.md.

    python examples/scoreboard/run.py [LIBRARY ...]

A library that cannot be run keeps its old rows, and the exit status is then 1.
"""

import json
import re
import shlex
import sys
from argparse import ArgumentParser
from pathlib import Path

from install import HERE, CannotRun, call, install
from libraries import LIBRARIES

ROOT = HERE.parents[1]
PAGE = ROOT / "docs/scoreboard.md"

sys.path.insert(0, str(ROOT))  # so that the clone's own pyclust is used, with nothing installed
from pyclust.oracle import families_of  # noqa: E402

# The seconds allowed for one answer. It is far more than any needs, so that only a hang reaches it.
TIMEOUT = 120
# A cell of the table names at most this many families. A longer list is hard to read.
MOST_NAMED = 4


def command_for(row, adapter):
    """The words of the conform command for one row, and those of the program that it tests."""
    command = [sys.executable, "-m", "pyclust", "conform", row.task]
    command += ["--size", row.size, "--timeout", str(TIMEOUT)]
    for option, value in row.declared().items():
        command += [f"--{option}", ",".join(names_in(value))]
    return command, [*map(str, adapter), *row.adapter.split()]


def names_in(value):
    return [value] if isinstance(value, str) else list(value)


def report_on(name, row, adapter, folder):
    """The oracle's report on one row. It is also kept in the folder, with each failing case."""
    command, program = command_for(row, adapter)
    report = json.loads(call(*command, "--json", "--", *program, folder=ROOT, statuses=(0, 1)))
    for failure in report["failures"]:
        if re.search("ImportError|ModuleNotFoundError|no package called", failure["reason"]):
            raise CannotRun(f"it is not fully installed: {failure['reason']}")
    report = {"command": shlex.join([*command, "--", *program])} | report
    file_name = re.sub(r"\W+", "-", f"{name} {row.task} {row.adapter}").strip("-")
    (folder / "reports" / f"{file_name}.json").write_text(json.dumps(report), "utf-8")
    return report


def failed_families(report, families):
    """The families that failed, as a short phrase. The report has the whole list."""
    failed = list(dict.fromkeys(failure["family"] for failure in report["failures"]))
    if not failed:
        phrase = f"none of {len(families)}"
    elif len(failed) == len(families):
        phrase = f"all {len(families)}"
    elif len(failed) > MOST_NAMED:
        phrase = f"{len(failed)} of {len(families)}"
    else:
        phrase = f"{len(failed)} of {len(families)}: {', '.join(failed)}"
    if report["untried"]:
        phrase += f" ({len(report['untried'])} not tried)"
    return phrase


def score(name, row, adapter, folder):
    """The cells of one row."""
    report = report_on(name, row, adapter, folder)
    failed = failed_families(report, families_of(row.task, size=row.size, **row.declared()))
    print(f"{name} {row.function}, {row.task}: fails on {failed}", flush=True)
    declared = []
    for value in row.declared().values():
        declared += names_in(value)
    kinds = ""
    if report["failures"]:
        kinds = ", ".join(row.kinds) or "not yet examined"
    version = LIBRARIES[name].version
    return [version, f"`{row.function}`", row.task, ", ".join(declared), row.size, failed, kinds]


def reproduced(name, script):
    """The library's failures, from a script that does not use pyclust and prints their cells."""
    return [line.split("\t") for line in call(*script, name).splitlines()] if script else []


def with_rows(page, table, name, rows):
    """The page, with the library's rows of one table replaced, and all others as they were."""
    if not (match := re.search(rf"<!-- {table} -->\n(?:\|.*\n){{2}}((?:\|.*\n)*)", page)):
        raise SystemExit(f"{PAGE} has no table under <!-- {table} -->")
    lines = {library: [] for library in LIBRARIES}
    for line in match[1].splitlines(keepends=True):
        lines.setdefault(line.split("|")[1].strip(), []).append(line)
    lines[name] = ["| " + " | ".join([name, *cells]) + " |\n" for cells in rows]
    return page[: match.start(1)] + "".join(map("".join, lines.values())) + page[match.end(1) :]


def main():
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("names", metavar="LIBRARY", nargs="*", help=", ".join(LIBRARIES))
    parser.add_argument("--folder", type=Path, default=ROOT / ".scoreboard", help="to install into")
    parser.add_argument("--jar", type=Path, help="commons-math3-3.6.1.jar (default: Debian's)")
    args = parser.parse_args()
    if unknown := [name for name in args.names if name not in LIBRARIES]:
        parser.error(f"no library {unknown[0]}: choose from {', '.join(LIBRARIES)}")
    folder, jar, not_run = args.folder.resolve(), args.jar and args.jar.resolve(), []
    try:
        (folder / "reports").mkdir(parents=True, exist_ok=True)
    except OSError as error:
        parser.error(f"cannot make {folder}: {error.strerror}")
    for name in args.names or LIBRARIES:
        try:
            adapter, script = install(name, folder, jar)
            faults = reproduced(name, script)
            scores = [score(name, row, adapter, folder) for row in LIBRARIES[name].rows]
        except CannotRun as error:
            print(f"{name}: {error}", file=sys.stderr)
            not_run.append(name)
            continue
        page = with_rows(PAGE.read_text("utf-8"), "scores", name, scores)
        PAGE.write_text(with_rows(page, "faults", name, faults), "utf-8")
    print(f"The reports are in {folder / 'reports'}")
    if not_run:
        raise SystemExit(f"Not run, so their rows are as they were: {', '.join(not_run)}")


if __name__ == "__main__":
    main()
