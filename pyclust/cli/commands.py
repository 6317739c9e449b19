"""The commands that cluster a table, and the one that labels new rows with a saved model."""

from argparse import Namespace
from pathlib import Path
from typing import Any, NamedTuple

from ..analysis.assigning import Assigned
from ..analysis.comparison import compare
from ..analysis.model import TableModel, fit_table
from ..analysis.settings import Settings, option_names, settings_for
from ..analysis.summary import as_text, lines_skipped, summary
from ..catalogue import METHODS
from ..core.display import listed
from ..core.errors import InputError
from ..core.results import Predicting
from ..validity.progress import report
from .labelled import as_csv, with_details
from .report import assigned_report, comparison_report, study_report
from .rounds import rounds

PAGES = (".html", ".htm")  # For these endings, --plot writes a player.


class Outcome(NamedTuple):
    """What to print, and the files to write."""

    text: str
    files: dict[str, bytes]


def cluster_command(args: Namespace) -> Outcome:
    if args.details and not args.assign:
        raise InputError("--details describes new rows: name their file with --assign")
    model = fit_table(args.file, _settings(args))
    study = model.study
    new = _assign_at_once(model, args) if args.assign else None

    report("writing the results")
    files = {}
    if args.output and new:
        files[args.output] = _labelled(new, args.details)
    elif args.output:
        files[args.output] = as_csv(study.table.source.sheet, {"cluster": model.labels})
    if args.plot:
        is_page = Path(args.plot).suffix.lower() in PAGES
        files[args.plot] = str(model.player() if is_page else model.plot(args.picture)).encode()
    notes = []
    if args.save:
        from ..saving import dumps  # A pruned copy may be without saving/.

        files[args.save] = dumps(model)
        if not isinstance(model.result, Predicting):
            notes.append(
                f"{model.method} cannot label new rows; pyclust.load reads what was saved."
            )

    if args.json:
        return Outcome(study_report(study, notes, args.steps, new), files)
    text = summary(study, rounds(study) if args.steps else (), notes)
    if new:
        text += "\n\n" + as_text([new.lines(f"Labels for {args.assign}")])
    return Outcome(text, files)


def compare_command(args: Namespace) -> Outcome:
    if args.plot and Path(args.plot).suffix.lower() in PAGES:
        raise InputError(f"--plot {args.plot}: a comparison has no steps to play, so use .svg")
    options = _table_options(args) | {"k": args.k, "seed": args.seed, "xp": args.xp}
    comparison = compare(args.file, methods=args.methods, **options)
    files = {args.plot: str(comparison.plot()).encode()} if args.plot else {}
    return Outcome(comparison_report(comparison) if args.json else str(comparison), files)


def assign_command(args: Namespace) -> Outcome:
    report("labelling the rows")
    try:
        model = TableModel.load(args.model)
    except OSError as error:
        raise InputError(f"cannot read {args.model}: {error.strerror}") from None
    if not isinstance(model.result, Predicting):
        raise InputError(
            f"{args.model} holds a {type(model.result).__name__} result, which cannot label new "
            "rows: cluster the old and new rows together, or save a model from a method such as "
            "kmedoids"
        )
    new = model.assign(args.file, missing=args.missing, columns=args.columns, **_reading(args))
    files = {args.output: _labelled(new, args.details)} if args.output else {}
    if args.json:
        return Outcome(assigned_report(model.method, new), files)
    heading = f"Model      {model.method}, on {listed(new.table.names, 12)}"
    lines = [heading, *lines_skipped(new.table), *new.lines(f"Labels for {args.file}")]
    return Outcome(as_text([lines]), files)


def _assign_at_once(model: TableModel, args: Namespace) -> Assigned:
    if not isinstance(model.result, Predicting):
        raise InputError(f"{model.method} cannot label new rows: leave out --assign")
    try:
        return model.assign(args.assign, **_reading(args))
    except InputError as error:
        raise InputError(f"--assign {args.assign}: {error}") from None


def _labelled(new: Assigned, details: bool) -> bytes:
    added = with_details(new) if details else {"cluster": new.labels}
    return as_csv(new.table.source.sheet, added)


def _settings(args: Namespace) -> Settings:
    own = {name: getattr(args, name) for name in [*option_names(METHODS[args.command]), "by"]}
    return settings_for(args.command, own | _table_options(args))._replace(first_row=1)


def _table_options(args: Namespace) -> dict[str, Any]:
    """The options that are about the table, as cluster_table takes them."""
    names = ["metric", "columns", "ignore", "reference", "scale", "missing"]
    options = {name: getattr(args, name) for name in names}
    return options | {"kinds": dict(args.kind), "weights": dict(args.weights)} | _reading(args)


def _reading(args: Namespace) -> dict[str, Any]:
    """The options for reading a file, as read_table takes them."""
    return {
        "encoding": args.encoding,
        "skip_rows": args.skip_rows,
        "separator": args.separator,
        "header": None if args.header is None else args.header == "yes",
        "decimal": args.decimal,
        "dates": args.dates,
    }
