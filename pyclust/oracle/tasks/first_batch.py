"""Further tasks, by name."""

from .task import Task

FIRST_BATCH: dict[str, Task] = {}
