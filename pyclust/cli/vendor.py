"""The vendor command."""

import sys
from pathlib import Path

from ..core.errors import InputError
from ..core.files import write_whole
from ..vendor.lesson_file import lesson_file
from ..vendor.one_file import one_file
from .arguments import VENDOR, Parser


def vendor_command(words: list[str]) -> str:
    """Write the file, and return what to print."""
    parser = Parser(prog="pyclust vendor", description=VENDOR)
    add = parser.add_argument
    add("names", metavar="NAME", nargs="+", help="a public name, such as dbscan or Gower")
    add("--output", metavar="FILE.py", required=True, help="the file to write")
    add("--lesson", action="store_true", help="write the bare lesson, which MicroPython can run")
    args = parser.parse_intermixed_args(words)
    _check_target(args.output)
    content = (lesson_file if args.lesson else one_file)(args.names).encode()
    write_whole(args.output, content)
    return f"Wrote {args.output} ({len(content) / 1000:.0f} KB)"


def _check_target(name: str) -> None:
    path = Path(name)
    if Path(__file__).resolve().parents[1] in path.resolve().parents:
        raise InputError(f"--output {name} is among pyclust's own source: choose another folder")
    if path.suffix != ".py" or path.is_dir() or not path.parent.is_dir():
        raise InputError(f"--output {name} must name a .py file in a folder that exists")
    if path.stem in sys.stdlib_module_names and not path.with_name("__init__.py").exists():
        raise InputError(f"--output {name} would hide Python's own {path.stem}: use another name")
