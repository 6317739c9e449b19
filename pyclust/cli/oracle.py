"""The oracle's commands: cases, conform and judge."""

import json
from argparse import Namespace
from contextlib import closing
from pathlib import Path
from typing import Any

from ..core.display import printable
from ..core.errors import InputError
from ..core.options import as_amount
from ..oracle import TASKS, Report, cases, conform
from ..oracle.answer_files import judge_lines
from ..oracle.program import SECONDS, Program
from ..oracle.terms import METRICS, VARIANTS
from .arguments import Parser


def oracle_command(command: str, words: list[str]) -> tuple[str, int]:
    """What to print, and the exit status. The words after -- are a program and its arguments."""
    if command == "judge":
        return _judge(_judge_parser().parse_args(words))
    split = words.index("--") if "--" in words else len(words)
    options, program = vars(_parser(command).parse_args(words[:split])), words[split + 1 :]
    if command == "cases":
        if not (found := cases(**options)):
            raise InputError(f"{options['task']} has no such case: use conform, or cases and judge")
        return "\n".join(map(json.dumps, found)), 0
    if not program:
        raise InputError("name the program to test after --, as in: conform dbscan -- node mine.js")
    as_json, timeout = options.pop("json"), as_amount(options.pop("timeout"), "--timeout")
    with closing(Program(program, min(timeout, 1e6))) as function:
        function.start()
        report = conform(function=function, **options)
    small = [json.dumps(failure.case) for failure in report.failures if "about" not in failure.case]
    lines = ["", "To replay a failure, send the program its line:", *small] if small else []
    if len(small) < len(report.failures):
        lines += ["", "--json prints a large case in full."]
    return _printed(report, as_json, lines)


def _judge(args: Namespace) -> tuple[str, int]:
    return _printed(judge_lines(_lines(args.cases), _lines(args.answers)), args.json, [])


def _lines(path: str) -> list[bytes]:
    try:
        return Path(path).read_bytes().splitlines()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


def _printed(report: Report, as_json: bool, more: list[str]) -> tuple[str, int]:
    if not as_json:
        return "\n".join(map(printable, [*str(report).split("\n"), *more])), int(not report)
    fields: dict[str, Any] = {"ok": report.ok, "cases": report.count}
    fields |= {"failures": [failure._asdict() for failure in report.failures]}
    return json.dumps(fields | {"reached": report.reached, "left": report.left}), int(not report)


def _names(text: str) -> list[str]:
    return [name.strip() for name in text.split(",") if name.strip()]


def _parser(command: str) -> Parser:
    rest = " -- PROGRAM [ARGUMENT ...]" if command == "conform" else ""
    variants = "; ".join(f"{name}: {about}" for name, (_, about) in VARIANTS.items())
    parser = Parser(
        prog=f"pyclust {command}",
        usage=f"pyclust {command} TASK [options]{rest}",
        epilog=f"Tasks: {', '.join(TASKS)}. Variants: {variants}.",
    )
    add = parser.add_argument
    add("task", metavar="TASK")
    add("--precision", default="float64", help="float64 (default) or float32")
    add("--linkages", metavar="A,B", type=_names, help="default: all but hausdorff")
    add("--metric", default="euclidean", help=", ".join(METRICS))
    add("--weights", action="store_true", help="give each row a weight")
    add("--variants", metavar="A,B=1", type=_names, default=[], help="how the code differs")
    add("--seed", type=int, default=0, help="another seed gives other cases")
    if command == "cases":
        add("--answers", action="store_true", help="only cases with one right answer, and that")
        add("--large", action="store_true", help="the large cases too")
        return parser
    add("--skip", metavar="A,B", type=_names, default=[], help="families to leave out")
    add("--seconds", type=float, default=5, help="for all the large cases (default: 5)")
    add("--timeout", type=float, default=SECONDS, help=f"for one answer (default: {SECONDS:g})")
    add("--json", action="store_true", help="print the report as JSON")
    return parser


def _judge_parser() -> Parser:
    parser = Parser(prog="pyclust judge")
    parser.add_argument("cases", metavar="CASES.jsonl", help="as the command cases printed them")
    parser.add_argument("answers", metavar="ANSWERS.jsonl", help="an answer on each line")
    parser.add_argument("--json", action="store_true", help="print the report as JSON")
    return parser
