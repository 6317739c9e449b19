"""Running any method that takes a k, for choose.py, and judging it by its own dissimilarity."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from inspect import signature
from typing import Any

from ..catalogue import METHODS as CATALOGUE
from ..core.checks import as_rows
from ..core.errors import InputError
from ..core.options import as_choice, as_k
from ..dissimilarity.gower import Gower
from ..dissimilarity.kinds import Nominal
from ..hierarchy.tree import Tree
from ..neighbors.inputs import DEFAULT, as_space

METHODS = {name: method for name, method in CATALOGUE.items() if "k" in method.options.split()}


@dataclass(frozen=True)
class Cut:
    """A tree, and its labels at one k."""

    labels: list[int]
    tree: Tree


class Fits:
    """A method with its options."""

    def __init__(self, method: str | Callable[..., Any], options: dict[str, Any]) -> None:
        if not callable(method):
            method = METHODS[as_choice(method, "method", METHODS)].load()
        self.method: Any = method
        entry = METHODS.get(getattr(self.method, "__name__", ""))
        entry = entry if entry and entry.load() is self.method else None
        self.builds_tree, self.takes = bool(entry and entry.result == "Tree"), entry and entry.takes
        self.seed, self.xp = options.get("seed", 0), options.get("xp")
        parameters = signature(self.method).parameters
        self.options = options = {  # seed and xp are for choose_k too; an iterator is read once
            name: list(value) if isinstance(value, Iterator) else value
            for name, value in options.items()
            if name in parameters or name not in ("seed", "xp")
        }
        by_row = (options.get(name, ()) for name in ("must_link", "cannot_link", "weights"))
        self.suits_any_points = not any(hasattr(x, "__len__") and len(x) for x in by_row)
        self.sizes = options.get("min_size"), options.get("max_size")
        self.suits_any_points &= self.sizes == (None, None)
        try:
            signature(self.method).bind(*[None] * (2 - self.builds_tree), **options)
        except TypeError as error:
            raise InputError(f"the method cannot take these options: {error}") from None

    def on(self, data: Any) -> Callable[[int], Any]:
        """A function from k to the result on this data. A tree is built only once."""
        tree = cache(lambda: self.method(data, **self.options))
        count_distinct = cache(lambda: as_space(data, self.metric(data)).count_distinct)

        def fit(k: int) -> Any:
            if self.builds_tree:
                k = as_k(k, count_distinct())
                return Cut(tree().cut(k=k), tree())
            if not hasattr(result := self.method(data, k, **self.options), "labels"):
                raise InputError("method must return a result that has labels")
            return result

        return fit

    def metric(self, data: Any) -> Any:
        """The method's own dissimilarity. Gower's stands in for k-modes and k-prototypes."""
        if self.takes == "categories":
            return Gower(data, kinds=[Nominal()] * len(as_rows(data)[0]))
        if self.takes == "mixed":
            return Gower(data, kinds=self.options.get("kinds"))
        return self.options.get("metric", DEFAULT)
