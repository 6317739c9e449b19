"""Long work says which step it is on, to a listener if there is one. It never prints.

Only the command line listens. The listener is kept in a context variable, so that the functions
between the command and the step need not pass it on, and other threads are not affected.

>>> with reporting_to(print):
...     with within("stability"):
...         report("run 1 of 30")
stability
stability: run 1 of 30
>>> report("nobody listens now")
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Listener = Callable[[str], None]

_listener: ContextVar[Listener] = ContextVar("listener", default=lambda step: None)


def report(step: str) -> None:
    """Say that this step begins."""
    listener = _listener.get()
    listener(step)


@contextmanager
def reporting_to(listener: Listener) -> Iterator[None]:
    """Call the listener with each step that is reported inside the with statement."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


@contextmanager
def within(stage: str) -> Iterator[None]:
    """Report a stage, and put its name before each step that is reported inside it."""
    outer = _listener.get()
    outer(stage)
    with reporting_to(lambda step: outer(f"{stage}: {step}")):
        yield
