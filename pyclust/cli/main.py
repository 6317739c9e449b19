"""Run one command, and turn errors into one plain message and status 2."""

import errno
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from ..core.display import printable
from ..core.errors import InputError
from ..core.files import write_all
from ..validity.progress import report
from .arguments import ORACLE_COMMANDS, parser
from .commands import assign_command, cluster_command, compare_command
from .progress import showing_progress
from .targets import check_targets

BAD_INPUT = 2
# A shell reports 128 plus the number of the signal that ended a command.
INTERRUPTED = 130
PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name that the terminal cannot show
    try:
        with showing_progress():
            text, status = _run(list(sys.argv[1:] if argv is None else argv))
        _print(text)
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # the reader has gone, so Python must not flush to it again
        with suppress(OSError, AttributeError), open(os.devnull, "wb") as nowhere:
            os.dup2(nowhere.fileno(), sys.stdout.fileno())
        return PIPE_CLOSED
    except (InputError, OSError, ModuleNotFoundError) as error:
        print(f"pyclust: {printable(str(error))}", file=sys.stderr)
        return BAD_INPUT
    return status


def _print(text: str) -> None:
    try:
        print(text, flush=True)
    except OSError as error:
        if error.errno == errno.EINVAL:  # how Windows reports a closed pipe
            raise BrokenPipeError from None
        raise


def _run(words: list[str]) -> tuple[str, int]:
    """What to print, and the exit status."""
    if words and words[0] in ORACLE_COMMANDS:
        from .oracle import oracle_command  # a vendored copy may be without oracle/

        report("putting the cases")
        return oracle_command(words[0], words[1:])
    if words[:1] == ["vendor"]:
        from .vendor import vendor_command  # a vendored copy may be without vendor/

        return vendor_command(words[1:]), 0
    args = parser().parse_args(words)
    check_targets(args)
    others = {"assign": assign_command, "compare": compare_command}
    command = others.get(args.command, cluster_command)
    text, files = command(args)
    write_all(files)  # only now that all of them are ready
    if files and not args.json:
        text += f"\n\nWrote {' and '.join(files)}"
    return text, 0
