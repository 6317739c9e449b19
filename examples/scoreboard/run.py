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
TIME = "--seconds", "20", "--timeout", "30"  # for all the large cases of a row, and for one answer


def score(name, row, adapter, folder):
    """The cells of one row. The full report, with each failing case, is kept in the folder."""
    program = [*map(str, adapter), *row.adapter.split()]
    command = [sys.executable, "-m", "pyclust", "conform", row.task, *row.options.split(), *TIME]
    report = json.loads(call(*command, "--json", "--", *program, folder=ROOT, statuses=(0, 1)))
    for failure in report["failures"]:
        if re.search("ImportError|ModuleNotFoundError|no package called", failure["reason"]):
            raise CannotRun(f"it is not fully installed: {failure['reason']}")
    report = {"command": shlex.join([*command, "--", *program])} | report
    file_name = re.sub(r"\W+", "-", f"{name} {row.function} {row.task}").strip("-")
    (folder / "reports" / f"{file_name}.json").write_text(json.dumps(report), "utf-8")
    failed = ", ".join(dict.fromkeys(failure["family"] for failure in report["failures"]))
    declared = re.sub(r"--\w+ ", "", row.options).replace(",", " ").split()
    largest = f"{max(report['reached'].values()):,}" if report["reached"] else ""
    print(f"{name} {row.function}: {'fails on ' + failed if failed else 'passes'}", flush=True)
    version = LIBRARIES[name].version
    return [version, f"`{row.function}`", row.task, ", ".join(declared), failed or "none", largest]


def reproduced(name, script):
    """The library's faults, from a script that knows nothing of pyclust and prints their cells."""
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
