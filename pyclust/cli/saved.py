"""A model's file, which --save writes, and the assign command, which reads it."""

from argparse import Namespace
from pathlib import Path
from typing import Any

from ..core.display import listed, printable
from ..core.errors import InputError
from ..saving import dumps, loads
from ..tables.columns import Format
from .assign import assign, open_new
from .bare_result import model_for
from .labelled import as_csv
from .model import Model, ModelColumn
from .outputs import assigned_fields, strict_json
from .selection import open_columns
from .summary import lines_named, new_rows


def model_file(model: Model) -> bytes:
    """The result as the library saves it, with the rest of the model as its table part."""
    table = model._asdict() | {"columns": list(map(_entry, model.columns))}
    return dumps(table.pop("result"), table)


def _entry(column: ModelColumn) -> dict[str, Any]:
    return column._asdict() | {"format": _given(column.format)}


def _given(written: Format) -> dict[str, Any]:
    """The fields that apply to a column of this type."""
    defaults = Format._field_defaults
    return {key: x for key, x in written._asdict().items() if x != defaults.get(key)}


def _as_model(result: Any, table: Any, path: str) -> Model:
    try:
        columns = [ModelColumn(**c | {"format": Format(**c["format"])}) for c in table["columns"]]
        model = Model(result, **table | {"columns": columns})
        model.recipe()
    except (TypeError, KeyError, InputError) as error:
        fault = f"its table part is damaged, or from a newer pyclust ({error})"
        raise InputError(f"{path}: {fault}") from None
    return model


def _read(path: str) -> tuple[Any, Any]:
    """The result in a file, which must be able to label rows, and the table part or None."""
    try:
        result, table = loads(Path(path).read_bytes(), name=path)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    if not hasattr(result, "predict"):
        raise InputError(
            f"{path} holds a {type(result).__name__} result, which cannot label new rows: cluster "
            "the old and new rows together, or save a model from a method such as kmedoids"
        )
    return result, table


def assign_command(args: Namespace) -> tuple[str, dict[str, bytes]]:
    """What to print, and the files to write."""
    result, table = _read(args.model)
    if table is None:
        model, notes = model_for(result, source := open_columns(args.file, args), args.columns)
    elif args.columns:
        raise InputError(f"{args.model} names its own columns: drop --columns")
    else:
        model, notes = _as_model(result, table, args.model), []
        source = open_new(args.file, model, args)
    new = assign(model, source, args.missing)
    files = {args.output: as_csv(new.table, new.labels)} if args.output else {}
    if args.json:
        report = {"method": model.method, "columns": new.table.names, "notes": notes}
        more = {"skipped_lines": source.sheet.skipped, "labels": new.table.spread(new.labels)}
        return strict_json(report | more | assigned_fields(new)), files
    lines = [f"Model      {model.method}, on {listed(new.table.names, 12)}"]
    if source.sheet.skipped:
        lines.append(f"Skipped    {lines_named(source.sheet.skipped)}: titles, comments or totals")
    lines += [*new_rows(new, args.file), *(f"Note: {note}" for note in notes)]
    return "\n".join(map(printable, lines)), files
