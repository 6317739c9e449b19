"""A subject: the lessons that answer one task, and how to call them. run.py says how to add one."""

from collections.abc import Callable, Mapping, Sequence
from math import inf
from typing import Any, NamedTuple

from pyclust.oracle.families import RandomData


class Subject(NamedTuple):
    """What is mutated for one task."""

    task: str
    lessons: tuple[str, ...]  # modules in pyclust/lessons, or others, as in "hierarchy.tree"

    # This is called with one module for each of the lessons, and then the task's own arguments.
    adapter: Callable[..., object]

    # This gives the arguments for one call, at random, with any weights last.
    # They need not be well defined.
    random_input: Callable[[RandomData], Sequence[object]] | None = None
    random_count: int = 200

    options: Mapping[str, Any] = {}  # for `cases`, such as the variants

    # Large cases with more rows are left out, to save time. That can only lower the share caught.
    most_rows: float = inf

    @property
    def modules(self) -> list[str]:
        """The full names of the modules."""
        names = [name if "." in name else f"lessons.{name}" for name in self.lessons]
        return [f"pyclust.{name}" for name in names]

    @property
    def name(self) -> str:
        return " ".join([self.task, *(f"{key}={value}" for key, value in self.options.items())])
