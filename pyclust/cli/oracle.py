"""The oracle's commands: cases, conform and judge.

Each command returns the text to print and the exit status, which is 1 if any case has failed.
"""

import json
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from ..core.display import printable
from ..core.errors import InputError
from ..core.options import as_amount
from ..oracle import TASKS, Report, cases, conform
from ..oracle.answer_files import judge_lines
from ..oracle.case import is_large
from ..oracle.program import SECONDS, Program
from ..oracle.terms import METRICS, VARIANTS
from .arguments import Parser

LONGEST_TIMEOUT = 1e5  # seconds. A far longer one would overflow the system's timers

# Without --seconds, no answer to a large case is a failure. A busy machine must not cause that, so
# such a case may take this many times the timeout.
LONGER_IF_LARGE = 30


def oracle_command(command: str, words: list[str]) -> tuple[str, int]:
    """What to print, and the exit status. The words after -- are a program and its arguments."""
    if command == "judge":
        return _judge(_judge_parser().parse_args(words))
    split = words.index("--") if "--" in words else len(words)
    own_words = words[:split]
    program = words[split + 1 :]
    if command == "cases":
        return _cases(_cases_parser().parse_args(own_words))
    return _conform(_conform_parser().parse_args(own_words), program)


def _cases(args: Namespace) -> tuple[str, int]:
    found = cases(
        args.task,
        precision=args.precision,
        linkages=args.linkages,
        metric=args.metric,
        weights=args.weights,
        variants=args.variants,
        rtol=args.rtol,
        seed=args.seed,
        large=args.large,
        answers=args.answers,
    )
    if not found:
        raise InputError(f"{args.task} has no such case: use conform, or cases and judge")
    return "\n".join(json.dumps(case) for case in found), 0


def _conform(args: Namespace, command: list[str]) -> tuple[str, int]:
    if not command:
        raise InputError("name the program to test after --, as in: conform dbscan -- node mine.js")
    timeout = min(as_amount(args.timeout, "--timeout"), LONGEST_TIMEOUT)
    large_timeout = timeout * LONGER_IF_LARGE if args.seconds is None else timeout
    with closing(Program(command, timeout, large_timeout)) as program:
        program.start()  # a command that cannot start is the user's mistake, and not a failure
        report = conform(
            args.task,
            program,
            size=args.size,
            only=args.only,
            skip=args.skip,
            expected=args.expected,
            precision=args.precision,
            linkages=args.linkages,
            metric=args.metric,
            weights=args.weights,
            variants=args.variants,
            rtol=args.rtol,
            seed=args.seed,
            seconds=args.seconds,
        )
    if args.json:
        return _as_json(report), _status(report)
    return _as_text(str(report) + _how_to_replay(report)), _status(report)


def _judge(args: Namespace) -> tuple[str, int]:
    report = judge_lines(_read_lines(args.cases), _read_lines(args.answers))
    if args.json:
        return _as_json(report), _status(report)
    return _as_text(str(report)), _status(report)


def _read_lines(path: str) -> list[bytes]:
    try:
        return Path(path).read_bytes().splitlines()
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None


def _status(report: Report) -> int:
    return 0 if report.ok else 1


def _how_to_replay(report: Report) -> str:
    """The paragraphs that follow a report. They give each small case in it as a line of JSON."""
    failing = [same_cause[0].case for same_cause in report.causes()]
    lines = [json.dumps(case) for case in failing if not is_large(case)]
    text = ""
    if lines:
        text += "\n\nTo replay a failure, send the program its line:\n" + "\n".join(lines)
    if any(is_large(case) for case in failing):
        text += "\n\n--json prints a large case in full."
    return text


def _as_text(text: str) -> str:
    """A report quotes what a program wrote, which may hold characters that control a terminal."""
    return "\n".join(printable(line) for line in text.split("\n"))


def _as_json(report: Report) -> str:
    fields = {
        "ok": report.ok,
        "cases": report.count,
        "failures": [failure._asdict() for failure in report.failures],
        "reached": report.reached,
        "left": report.left,
        "known": [failure._asdict() for failure in report.known],
        "mended": report.mended,
        "untried": report.untried,
        "passes_in_float32": report.passes_in_float32,
    }
    return json.dumps(fields)


def _names(text: str) -> list[str]:
    """The names in a list that has commas between them."""
    return [name.strip() for name in text.split(",") if name.strip()]


def _task_parser(command: str, usage: str) -> Parser:
    """A parser with the options that cases and conform share."""
    variants = "; ".join(f"{name}: {variant.meaning}" for name, variant in VARIANTS.items())
    parser = Parser(
        prog=f"pyclust {command}",
        usage=f"pyclust {command} {usage}",
        epilog=f"Tasks: {', '.join(TASKS)}. Variants: {variants}.",
    )
    add = parser.add_argument
    add("task", metavar="TASK")
    add("--precision", default="float64", help="float64 (default) or float32")
    add("--linkages", metavar="A,B", type=_names, help="default: all but hausdorff")
    add("--metric", default="euclidean", help=", ".join(METRICS))
    add("--weights", action="store_true", help="give each row a weight")
    add("--variants", metavar="A,B=1", type=_names, default=[], help="how the code differs")
    add("--rtol", type=float, help="the relative tolerance, if not the precision's usual one")
    add("--seed", type=int, default=0, help="another seed gives other cases")
    return parser


def _cases_parser() -> Parser:
    parser = _task_parser("cases", "TASK [options]")
    add = parser.add_argument
    add("--answers", action="store_true", help="only cases with one right answer, and that")
    add("--large", action="store_true", help="the large cases too")
    return parser


def _conform_parser() -> Parser:
    parser = _task_parser("conform", "TASK [options] -- PROGRAM [ARGUMENT ...]")
    add = parser.add_argument
    add("--size", help="small, medium (default) or large")
    add("--only", metavar="A,B", type=_names, help="the families to run")
    add("--skip", metavar="A,B", type=_names, default=[], help="families to leave out")
    add("--expected", metavar="A,B", type=_names, default=[], help="families known to fail")
    add("--seconds", type=float, help="choose the large cases by the clock, for this long in all")
    add("--timeout", type=float, default=SECONDS, help=f"for one answer (default: {SECONDS:g})")
    add("--json", action="store_true", help="print the report as JSON")
    return parser


def _judge_parser() -> Parser:
    parser = Parser(prog="pyclust judge")
    add = parser.add_argument
    add("cases", metavar="CASES.jsonl", help="as the command cases printed them")
    add("answers", metavar="ANSWERS.jsonl", help="an answer on each line")
    add("--json", action="store_true", help="print the report as JSON")
    return parser
