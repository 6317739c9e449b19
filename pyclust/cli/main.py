"""Run one command, and turn errors into one plain message and status 2."""

import errno
import io
import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ..core.display import printable
from ..core.errors import InputError
from ..core.files import check_writable, write_all
from ..tables.text import STANDARD_INPUT
from .arguments import ORACLE_COMMANDS, parser
from .job import Job
from .labelled import as_csv
from .outputs import as_json
from .progress import Progress
from .selection import naming_lines
from .summary import summary

PAGES = (".html", ".htm")


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name that the terminal cannot show
    try:
        with Progress() as progress:
            text, status = _run(list(sys.argv[1:] if argv is None else argv), progress)
        _print(text)
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # the reader has gone, so Python must not flush to it again
        with suppress(OSError, AttributeError), open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), sys.stdout.fileno())
        return 141
    except (InputError, OSError, ModuleNotFoundError) as error:
        print(f"pyclust: {printable(str(error))}", file=sys.stderr)
        return 2
    return status


def _print(text: str) -> None:
    try:
        print(text, flush=True)
    except OSError as error:
        if error.errno == errno.EINVAL:  # how Windows reports a closed pipe
            raise BrokenPipeError from None
        raise


def _run(words: list[str], progress: Progress) -> tuple[str, int]:
    if words and words[0] in ORACLE_COMMANDS:
        from .oracle import oracle_command  # a vendored copy may be without oracle/

        progress("putting the cases")
        return oracle_command(words[0], words[1:])
    if words[:1] == ["vendor"]:
        from .vendor import vendor_command  # a vendored copy may be without vendor/

        return vendor_command(words[1:]), 0
    args = parser().parse_args(words)
    _check_targets(args)
    text, files = (assign if args.command == "assign" else cluster)(args, progress)
    write_all(files)  # only now that all of them are ready
    return text if args.json or not files else f"{text}\n\nWrote {' and '.join(files)}", 0


def assign(args: Namespace, progress: Progress) -> tuple[str, dict[str, bytes]]:
    """Label new rows with a saved model, and return what to print and the files to write."""
    from .saved import assign_command  # a vendored copy may be without saving/

    progress("labelling the rows")
    return assign_command(args)


def cluster(args: Namespace, progress: Progress) -> tuple[str, dict[str, bytes]]:
    """Do the job, and return what to print and the files to write."""
    job, files = Job(args, progress), {}
    progress("writing the results")
    if args.output:
        files[args.output] = as_csv(*job.labelled())
    if args.plot:
        from .plots import player, plot  # a vendored copy may be without draw/

        with naming_lines(job.table):
            is_page = Path(args.plot).suffix.lower() in PAGES
            files[args.plot] = str(player(job) if is_page else plot(job)).encode()
    if args.save:
        from .saved import model_file

        files[args.save] = model_file(job.model)
    return as_json(job) if args.json else summary(job), files


def _check_targets(args: Namespace) -> None:
    """Refuse, before any work, an output that would destroy something or cannot be written."""
    given = vars(args).get
    if args.file == given("assign") == STANDARD_INPUT:
        raise InputError("standard input can be read only once: name a file for FILE or --assign")
    model = given("model") and os.path.abspath(args.model)  # where - is a name like any other
    taken = {"the input": args.file, "the --assign file": given("assign"), "the model": model}
    for option in "--output", "--plot", "--save":
        path = given(option[2:])
        if path is None:
            continue
        if path == "-":
            raise InputError(f"{option} needs a file's name: /dev/stdout is standard output")
        for role, other in taken.items():
            if other and _same_file(path, other):
                raise InputError(f"{option} {path} would overwrite {role}: choose another name")
        if os.path.isdir(path or ".") or not os.path.isdir(Path(path).parent):
            raise InputError(f"{option} {path} must name a file in a folder that exists")
        check_writable(path)
        taken[f"the {option} file"] = path
    if given("plot") and Path(args.plot).suffix.lower() not in (".svg", "", *PAGES):
        raise InputError(f"--plot {args.plot}: the name should end in .svg or .html")


def _same_file(a: str, b: str) -> bool:
    if b == STANDARD_INPUT:  # which the shell may have opened on a file: < table.csv
        with suppress(OSError, ValueError, AttributeError):
            return os.path.isfile(a) and os.path.samestat(os.stat(a), os.fstat(sys.stdin.fileno()))
        return False
    both = os.path.exists(a) and os.path.exists(b)
    return os.path.samefile(a, b) if both else os.path.realpath(a) == os.path.realpath(b)
