"""The options of the command line."""

import re
from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError
from importlib import import_module
from inspect import Parameter, signature
from types import ModuleType
from typing import Any, NoReturn

from .. import __version__
from ..catalogue import METHODS, OPTIONS, Method
from ..core.errors import InputError
from ..dissimilarity.scaling import METHODS as SCALINGS
from ..tables.dates import ORDERS
from ..validity.choose import CRITERIA

NAMESPACES = {
    "numpy": "numpy",
    "torch": "array_api_compat.torch",
    "cupy": "array_api_compat.cupy",
    "jax": "jax.numpy",
}


def counts(text: str) -> int | range:
    """A k, or a range of them."""
    low, dots, high = text.partition("..")
    if dots and not 0 < int(high) - int(low) + 1 <= 1000:
        raise ArgumentTypeError("a range must run upwards, over at most 1000 values")
    return range(int(low), int(high) + 1) if dots else int(text)


def pair(text: str) -> tuple[int, int]:
    """Two row numbers."""
    a, b = re.split("[-,:]", text)
    return int(a), int(b)


def namespace(name: str) -> ModuleType | str:
    """An array library, or "none"."""
    if name == "none":
        return name
    if name not in NAMESPACES:
        raise ArgumentTypeError(f"choose from {', '.join(NAMESPACES)}, none")
    try:
        return import_module(NAMESPACES[name])
    except ImportError as error:
        raise ArgumentTypeError(f"{error.name} is not installed") from None


TYPES = {parse.__name__: parse for parse in (int, float, str, counts, pair, namespace)}
ORACLE_COMMANDS = {
    "cases": "print hard inputs for testing another implementation",
    "conform": "test another program on those inputs",
    "judge": "check a file of answers to those inputs",
}
VENDOR = "write one Python file that has some of the library's names"
KINDS = "interval, ratio[:log|rank], ordinal[:LOW,...,HIGH], nominal, binary or asymmetric[:YES]"


class Parser(ArgumentParser):
    """A parser whose complaints take the same way out as all others."""

    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see {self.prog} --help)")


def parser() -> Parser:
    """The parser for every command."""
    top = Parser(prog="pyclust", description="Cluster the rows of a CSV or TSV file.")
    top.add_argument("--version", action="version", version=f"pyclust {__version__}")
    commands = top.add_subparsers(dest="command", metavar="METHOD", required=True)
    for name, method in METHODS.items():
        aliases = [name.replace("_", "-")] if "_" in name else []
        command = commands.add_parser(
            name, aliases=aliases, help=method.about, description=method.about
        )
        command.set_defaults(command=name, steps=False, by=None)
        command.add_argument("file", metavar="FILE", help="a CSV or TSV table; - is standard input")
        _method_options(command.add_argument_group("the method").add_argument, method)
        _data_options(command.add_argument_group("the data").add_argument, name == "lvq")
        _output_options(command.add_argument_group("the output").add_argument, method)
        _file_options(command.add_argument_group("the file, if a message asks").add_argument)
    about = "label new rows with a saved model"
    _assign_options(commands.add_parser("assign", help=about, description=about).add_argument)
    for name, about in ORACLE_COMMANDS.items():
        commands.add_parser(name, help=about)  # only for the list: oracle.py has their options
    commands.add_parser("vendor", help=VENDOR)  # and vendor.py has this one's
    return top


def _method_options(add: Any, method: Method) -> None:
    names = method.options.split()
    defaults = {name: p.default for name, p in signature(method.load()).parameters.items()}
    defaults |= {"k": None, "eps": None} | ({"min_points": 5} if "eps" in names else {})
    for name in names:
        (kind, about), default = OPTIONS[name], defaults.get(name)
        flags = ["-k", "--k"] if name == "k" else ["--" + name.replace("_", "-")]
        if kind == "flag":
            add(*flags, action="store_true", help=about)
        elif kind == "pair":
            add(*flags, type=pair, action="append", help=about)
        elif default is Parameter.empty:
            add(*flags, type=TYPES[kind], required=True, help=about)
        else:
            shown = "" if default is None else f" (default: {default})"
            add(*flags, type=TYPES[kind], default=default, help=about + shown)
    if "k" in names:
        usual = "bic" if "covariance" in names else "silhouette"
        usual = "eigengap" if "neighbors" in names else usual
        add("--by", choices=CRITERIA, default=usual, help="how to choose k (default: %(default)s)")
    about = "such as cosine, haversine or precomputed (default: euclidean, or gower if mixed)"
    # The other methods have it only to say that a square of numbers is not one of distances.
    add("--metric", help=about if method.takes == "items" else SUPPRESS)


def _data_options(add: Any, needs_classes: bool) -> None:
    add("--columns", metavar="A,B", action="append", default=[], help="use just these columns")
    add("--ignore", metavar="A,B", action="append", default=[], help="leave these columns out")
    flags = ["--reference", "--classes"] if needs_classes else ["--reference"]
    add(*flags, metavar="COLUMN", required=needs_classes, help="known classes, to score against")
    add("--kind", metavar="COLUMN=KIND", action="append", default=[], help=KINDS)
    add("--scale", choices=SCALINGS, help="put the numeric columns on one scale")
    about = "how much a column counts (default: 1); repeatable"
    add("--weights", metavar="COLUMN=W", action="append", default=[], help=about)
    add("--missing", choices=["drop"], help="set aside every row that has a gap")


def _output_options(add: Any, method: Method) -> None:
    add("--json", action="store_true", help="print one JSON object in place of the summary")
    add("--output", metavar="FILE.csv", help="write the rows with their labels")
    add("--plot", metavar="FILE.svg", help="draw the clusters; FILE.html plays the steps")
    pictures = [*method.pictures.split(), "silhouettes"]
    pictures += ["scores"] * ("k" in method.options.split()) + ["steps"] * method.steps
    add("--picture", choices=pictures, default=pictures[0], help="what --plot draws (%(default)s)")
    add("--assign", metavar="NEW.csv", help="label and measure new rows; --output writes those")
    add("--save", metavar="MODEL.json", help="keep the result, for the assign command")
    if method.steps:
        add("--steps", action="store_true", help="show each round")


def _assign_options(add: Any) -> None:
    add("model", metavar="MODEL.json", help="what --save or pyclust.save wrote")
    add("file", metavar="NEW.csv", help="a CSV or TSV table; - is standard input")
    add("--json", action="store_true", help="print one JSON object in place of the summary")
    add("--output", metavar="FILE.csv", help="write the rows with their labels")
    about = "whether to set aside every row that has a gap (default: as in the fit)"
    add("--missing", choices=["drop", "keep"], help=about)
    about = "for a model from pyclust.save: the columns that stand for its own, in order"
    add("--columns", metavar="A,B", action="append", default=[], help=about)
    _file_options(add)


def _file_options(add: Any) -> None:
    add("--encoding", metavar="NAME", default="utf-8", help="such as gbk, cp1252 or utf-16")
    add("--separator", metavar="CHAR", help="one of , ; | tab space")
    add("--skip-rows", type=int, default=0, metavar="N", help="lines to pass over at the top")
    add("--header", choices=["yes", "no"], help="whether the first row names the columns")
    add("--decimal", choices=[".", ","], metavar="MARK", help="the decimal mark: . or ,")
    add("--dates", choices=ORDERS, help="the order of day, month and year")
