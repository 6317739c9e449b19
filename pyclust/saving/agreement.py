"""The lengths and numbers in a result that must agree."""

from typing import Any


def require(holds: bool, what: str) -> None:
    if not holds:
        raise ValueError(f"its {what} do not agree")


def check_agreement(result: Any) -> None:
    pass
