"""cluster_table: from a raw table to described clusters, and a model that labels new rows.

>>> rows = [(23, "tea"), (25, "tea"), (61, "beer"), (64, "beer")]
>>> model = cluster_table(rows, "kmedoids", k=2)
>>> model.labels
[0, 0, 1, 1]
>>> new = model.assign([(60, "beer"), (24, "wine")])
>>> new.labels, new.unseen
([1, 0], [{}, {'column 2': 'wine'}])
"""

import os
from collections.abc import Iterable, Mapping
from contextlib import suppress
from html import escape
from typing import TYPE_CHECKING, Any

from ..core.display import listed
from ..core.errors import InputError
from ..core.files import FilePath
from ..core.options import as_choice
from ..core.results import Predicting
from ..dissimilarity.kinds import Kind
from ..tables.columns import Columns
from ..validity.describe import Description
from ..validity.progress import report
from ..validity.resampling import Stability
from .assigning import Assigned, assign, open_new
from .bare_result import labeller_for, method_of
from .labeller import Labeller, labeller_of
from .notes import notes_on
from .saved import Entry, as_labeller, as_table_part
from .selection import in_terms_of
from .settings import Settings, column_list, optional_choice, reading_for, settings_for
from .sources import open_table
from .study import Study
from .summary import headline, summary

if TYPE_CHECKING:
    from ..draw import Player, Svg


def cluster_table(
    table: object,
    method: str,
    *,
    columns: str | Iterable[str] | None = None,
    ignore: str | Iterable[str] | None = None,
    reference: str | None = None,
    kinds: Mapping[str, Kind | str] | None = None,
    weights: Mapping[str, float] | None = None,
    scale: str | None = None,
    missing: str | None = None,
    **options: Any,
) -> "TableModel":
    """Cluster the rows of a table as the command line does, and keep what new rows will need.

    The table is a path, a data frame, the result of read_table, or a list of rows. Identifiers and
    free text are set aside. The method is a name such as "kmedoids". `options` are its own, such
    as k, and `metric`, `by` and those of read_table. If k or eps is left out, it is chosen.
    """
    on_columns = {"columns": columns, "ignore": ignore, "reference": reference, "kinds": kinds}
    on_values = {"weights": weights, "scale": scale, "missing": missing}
    settings = settings_for(method, on_columns | on_values | options)
    return fit_table(table, settings)


def fit_table(table: object, settings: Settings) -> "TableModel":
    """The same, from settings."""
    report("reading the table")
    return model_of(open_table(table, settings.reading), settings)


def model_of(source: Columns, settings: Settings) -> "TableModel":
    """The same, for a table that has been read."""
    study = Study(source, settings)
    return TableModel(study.result, study.table.spread(study.labels), study=study)


class TableModel:
    """The clusters of a table. Printing it gives the summary that the command line prints.

    `labels` has an entry for each row of the table: -1 for noise, and None if it was set aside.
    `result` is what the method returned, for the rows that were kept and after any scaling.
    """

    def __init__(
        self,
        result: Any,
        labels: list[int | None],
        study: Study | None = None,
        labeller: Labeller | None = None,
    ) -> None:
        self.result = result
        self.labels = labels
        fitted = study or labeller
        self.method = (fitted.method if fitted else method_of(result)).name
        self._study = study  # A model from a file has none.
        self._labeller = labeller  # It is made from the study when it is first needed.

    @classmethod
    def load(cls, path: FilePath) -> "TableModel":
        """The model in a file that `save` or the command line's --save wrote."""
        from ..saving import load_with_table  # A pruned copy may be without saving/.

        result, table = load_with_table(path)
        return cls.from_parts(result, table, os.fspath(path))

    @classmethod
    def from_parts(cls, result: Any, table: Entry | None, path: str) -> "TableModel":
        """The model for what a file holds. A result that was saved by itself has no table part."""
        if table is None:
            _require_predict(result, f"{path} holds a {type(result).__name__} result, which")
            return cls(result, list(result.labels))
        labeller = as_labeller(result, table, path)
        return cls(result, list(table["labels"] or _own_labels(labeller)), labeller=labeller)

    def table_part(self) -> Entry | None:
        """What a file holds beside the result."""
        labeller = self._fitted_labeller()
        if labeller is None:
            return None
        table = as_table_part(labeller)
        if self.labels != _own_labels(labeller):
            table["labels"] = self.labels
        return table

    @property
    def study(self) -> Study:
        """Everything that is known of the fitted table."""
        if self._study is None:
            raise NoTable(
                "a saved model does not hold its table, so it has no scores, description or "
                "picture: run cluster_table on the table again"
            )
        return self._study

    @property
    def scores(self) -> dict[str, float]:
        """The silhouette and the other indices, by name."""
        return self.study.scores

    @property
    def description(self) -> Description:
        """What sets each cluster apart."""
        return self.study.description

    @property
    def stability(self) -> Stability | None:
        """How well the clusters are found again in resamples. None if there are fewer than two."""
        return self.study.stability

    @property
    def notes(self) -> list[str]:
        """What was chosen for you, and what may be amiss."""
        return notes_on(self._study) if self._study else []

    def assign(
        self,
        table: object,
        *,
        missing: str | None = None,
        columns: str | Iterable[str] | None = None,
        **reading: Any,
    ) -> Assigned:
        """Label new rows, measure how far each is from its cluster, and mark the odd ones.

        Columns are found by name. Rows with no names must hold the fitted columns, in order.
        `missing` is "drop" or "keep", and by default as in the fit. `reading` are the options of
        read_table. `columns` is only for a result that was saved with no table.
        """
        _require_predict(self.result, self.method)
        missing = optional_choice(missing, "missing", ["drop", "keep"])
        labeller = self._fitted_labeller()
        if labeller is None:
            source = open_table(table, reading_for(reading))
            labeller = labeller_for(
                self.result, source, column_list(() if columns is None else columns, "columns")
            )
        elif columns:
            raise InputError("the model names its own columns: drop --columns")
        else:
            source = open_new(table, labeller, reading_for(reading))
        return assign(labeller, source, missing)

    def predict(self, table: object) -> list[int | None]:
        """Only the labels that `assign` gives."""
        return self.assign(table).labels

    def plot(self, picture: str | None = None) -> "Svg":
        """A picture, which shows in a notebook and has `save(path)`. The names are --picture's."""
        from .plots import plot  # A pruned copy may be without draw/.

        pictures = self.study.method.all_pictures()
        with in_terms_of(self.study.table):
            return plot(self.study, as_choice(picture or pictures[0], "picture", pictures))

    def player(self) -> "Player":
        """A page that plays the method's steps. It shows in a notebook, and has `save(path)`."""
        from .plots import player

        with in_terms_of(self.study.table):
            return player(self.study)

    def __str__(self) -> str:
        if self._study:
            return summary(self._study)
        if self._labeller:
            names = [column.name for column in self._labeller.columns]
            return f"{self.method}, on {listed(names, 12)}"
        return f"{self.method}, saved with no table"

    def __repr__(self) -> str:
        return f"<TableModel {headline(self._study) if self._study else self}>"

    def _repr_html_(self) -> str:
        """For a notebook: the summary, and the picture if there can be one."""
        html = f"<pre>{escape(str(self))}</pre>"
        with suppress(InputError, ImportError):
            html += str(self.plot())
        return html

    def _fitted_labeller(self) -> Labeller | None:
        if self._study and not self._labeller:
            with in_terms_of(self._study.table):
                self._labeller = labeller_of(self._study)
        return self._labeller


class NoTable(InputError, AttributeError):
    """It is an AttributeError too, so that tools which list a model's attributes still work."""


def _own_labels(labeller: Labeller) -> list[int]:
    """The result's labels. A tree or a walk has none until it is cut."""
    return [] if labeller.method.cut else list(labeller.result.labels)


def _require_predict(result: object, subject: str) -> None:
    if not isinstance(result, Predicting):
        raise InputError(
            f"{subject} cannot label new rows: cluster the old and new rows together, or use a "
            "method such as kmedoids"
        )
