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
from .job import Job, naming_lines
from .labelled import as_csv
from .outputs import as_json
from .progress import Progress
from .summary import summary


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
    return cluster(parser().parse_args(words), progress), 0


def cluster(args: Namespace, progress: Progress) -> str:
    """Do the job, write its files once all of them are ready, and return what to print."""
    _check_targets(args)
    job, files = Job(args, progress), {}
    progress("writing the results")
    if args.output:
        files[args.output] = as_csv(*job.labelled())
    if args.plot:
        from .plots import plot  # a vendored copy may be without draw/

        with naming_lines(job.table):
            files[args.plot] = str(plot(job)).encode()
    text = as_json(job) if args.json else summary(job)
    write_all(files)
    return text if args.json or not files else f"{text}\n\nWrote {' and '.join(files)}"


def _check_targets(args: Namespace) -> None:
    """Refuse, before any work, an output that would destroy something or cannot be written."""
    if args.file == args.assign == STANDARD_INPUT:
        raise InputError("standard input can be read only once: name a file for FILE or --assign")
    taken = {"the input": args.file, "the --assign file": args.assign}
    for option, path in ("--output", args.output), ("--plot", args.plot):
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
    if args.plot and Path(args.plot).suffix.lower() not in (".svg", ""):
        raise InputError(f"--plot writes SVG, so its name should end in .svg, not {args.plot}")


def _same_file(a: str, b: str) -> bool:
    if b == STANDARD_INPUT:  # which the shell may have opened on a file: < table.csv
        with suppress(OSError, ValueError, AttributeError):
            return os.path.isfile(a) and os.path.samestat(os.stat(a), os.fstat(sys.stdin.fileno()))
        return False
    both = os.path.exists(a) and os.path.exists(b)
    return os.path.samefile(a, b) if both else os.path.realpath(a) == os.path.realpath(b)
