"""Running the method. If k or eps is not given, it is chosen here. A tree or a walk is cut."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from importlib import import_module
from itertools import islice
from numbers import Integral
from types import ModuleType
from typing import Any

from ..core.display import number
from ..core.errors import InputError, brief
from ..core.options import as_k
from ..core.results import central_rows
from ..neighbors.inputs import as_space, point_space
from ..validity.choose import Choice, choose_k
from ..validity.fits import Cut
from ..validity.on_sample import FEW_ROWS, choose_k_on_sample
from ..validity.progress import report
from ..validity.radius import choose_eps
from ..validity.running import call, labels_of
from .features import Features
from .full_medoids import fitted_without, rows_with_extra_gaps
from .scores import SCORED_ROWS
from .selection import Selection
from .settings import Settings, as_list_or_empty, option_names, takes_classes

# From this many rows, NumPy saves more time than it takes to load.
ROWS_FOR_NUMPY = 1000
# It does so from fewer rows if k is chosen, which takes dozens of runs, and for these methods.
ROWS_IF_MUCH_WORK = 200
GAIN_MOST = ("gaussian_mixture", "fuzzy_cmeans", "affinity_propagation")


class Fit:
    """A method's `result` and `labels`. `options` are those that it ran with, chosen ones too."""

    def __init__(self, settings: Settings, table: Selection, features: Features) -> None:
        self.method = settings.method
        self.features = features
        self.options = _options_on_kept_rows(settings, table) | features.options
        self.notes: list[str] = []
        self.choice: Choice | None = None
        options = self.options
        is_k_open = "height" not in options and not isinstance(options.get("k"), Integral)
        by = settings.by if is_k_open else None
        self.library = options.pop("xp", None) or self._usual_library(chooses_k=by is not None)
        if "k" in options and "height" in options:
            raise InputError("cut the tree with either -k or --height, not both")
        if "eps" in options and "xi" in options:
            raise InputError("cut the walk with either --eps or --xi, not both")

        if by:
            report(f"choosing k for {len(features.data):,} rows (-k fixes it)")
            self.result = self._run_at_best_k(by)
        else:
            self.result = self._run()
        self._avoid_medoids_with_gaps()
        self.labels = labels_of(self.method, self.result, options)

    @property
    def xp(self) -> ModuleType | None:
        """The array library that does the work, or None for lists."""
        try:
            return None if self.library == "none" else import_module(self.library)
        except ImportError as error:
            raise InputError(f"xp needs {error.name}, which is not installed") from None

    def arguments(self) -> dict[str, Any]:
        """The options, with the array library."""
        return self.options | ({"xp": self.xp} if self.xp else {})

    def steps(self) -> list[Any]:
        """Each round. Those of a tree stop at the cut."""
        steps = call(self.method.load("_steps"), self.features.data, self.arguments())
        clusters = max(self.labels) + 1
        if self.method.name == "diana":
            return list(islice(steps, clusters - 1))
        if self.method.name == "agnes":
            return list(islice(steps, len(self.labels) - clusters))
        return list(steps)

    def _run(self) -> Any:
        options = self.options
        if "eps" in self.method.options.split() and "eps" not in options and "xi" not in options:
            options["eps"] = self._chosen_eps()
        if self.method.result == "Tree" and "k" in options:
            # A tree knows no rows, so its cut would part copies to reach a k that is too large.
            as_k(options["k"], as_space(self.features.data, self.features.metric).count_distinct)
        report(f"clustering {len(self.features.data):,} rows")
        return call(self.method.load(), self.features.data, self.arguments())

    def _run_at_best_k(self, by: str) -> Any:
        self.choice = self._choice_of_k(self.options.pop("k", None), by)
        self.options["k"] = self.choice.k
        best = self.choice.best
        return best.tree if isinstance(best, Cut) else best

    def _choice_of_k(self, ks: Iterable[int] | None, by: str) -> Choice:
        data = self.features.data
        function = self.method.load()
        options = self.arguments()
        has_prototypes = self.method.takes in ("mixed", "categories")
        if has_prototypes and ks is None and by == "silhouette" and len(data) > FEW_ROWS:
            with suppress(InputError):  # The sample may be all copies of one row, say.
                return choose_k_on_sample(data, function, options)
        if "method" in options:  # choose_k has a parameter of this name itself.
            function = partial(function, method=options.pop("method"))
        return choose_k(data, ks, method=function, by=by, sample=SCORED_ROWS, **options)

    def _avoid_medoids_with_gaps(self) -> None:
        """If a row with extra gaps has become a medoid, run the method again without such rows."""
        word, central = central_rows(self.result)
        if not central or self.features.metric_name != "gower":
            return
        rows = self.features.data
        left_out = rows_with_extra_gaps(rows, self.result.labels)
        if left_out.isdisjoint(central):
            return
        run = partial(call, self.method.load(), options=self.arguments())
        with suppress(InputError):  # The other rows may be too few for k clusters.
            self.result = fitted_without(left_out, rows, run)
            self.notes.append(
                f"a row with gaps would have been the {word} of fuller rows, so the {word}s were "
                f"chosen without such rows ({len(left_out):,} in all)."
            )

    def _usual_library(self, chooses_k: bool) -> str:
        """NumPy, if it is installed and would save time."""
        is_much_work = chooses_k or self.method.name in GAIN_MOST
        least = ROWS_IF_MUCH_WORK if is_much_work else ROWS_FOR_NUMPY
        would_help = (
            "xp" in option_names(self.method)
            and len(self.features.data) >= least
            and self.features.metric_name not in ("precomputed", "edit_distance")
        )
        if would_help:
            with suppress(ImportError, InputError):  # It is not installed, or it is too old.
                point_space([[0]], import_module("numpy"))
                note = "NumPy was used, since it is quicker at this size; --xp none does without."
                self.notes.append(note)
                return "numpy"
        return "none"

    def _chosen_eps(self) -> float:
        """An eps that is chosen from the data, with a note that says so."""
        features = self.features
        min_points = self.options["min_points"]
        report("choosing eps (--eps fixes it)")
        eps = choose_eps(features.data, min_points, metric=features.metric, xp=self.xp)
        if eps > self.options.get("max_eps", eps):
            return float(self.options["max_eps"])
        unit = " km" if features.metric_name == "haversine" else ""
        self.notes.append(
            f"eps {number(eps)}{unit} is from the knee of the k-distances; --eps sets another."
        )
        return eps


def _options_on_kept_rows(settings: Settings, table: Selection) -> dict[str, Any]:
    """The method's options. Those that name rows now count only the rows that were kept."""
    options = dict(settings.options)
    places = {row + settings.first_row: place for place, row in enumerate(table.kept)}

    def place_of(row: Any) -> int:
        if not isinstance(row, Integral) or row not in places:
            raise InputError(f"a link names data row number {brief(row)}, which is not clustered")
        return places[int(row)]

    for name in "must_link", "cannot_link":
        if name in options:
            pairs = [as_list_or_empty(pair, name) for pair in as_list_or_empty(options[name], name)]
            options[name] = [tuple(map(place_of, pair)) for pair in pairs]
    if settings.reference and takes_classes(settings.method):
        options["classes"] = table.classes(settings.reference)
    return options
