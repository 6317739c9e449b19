"""Further tasks, by name."""

from .task import Task

SECOND_BATCH: dict[str, Task] = {}
