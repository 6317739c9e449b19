"""An exercise as the browser shows it: only the blank step, which goes back in to be marked."""

import ast
import re

from .exercises import EXERCISES, blanked, mark, solution


def parts(name: str, source: str) -> tuple[list[str], list[str], list[str]]:
    """A lesson's lines before the step, in it, and after it."""
    (node,) = [x for x in ast.parse(source).body if getattr(x, "name", "") == EXERCISES[name].step]
    lines, start, end = source.splitlines(), node.lineno - 1, node.end_lineno
    return lines[:start], lines[start:end], lines[end:]


def blank_step(name: str) -> str:
    return "\n".join(parts(name, blanked(name))[1])


def mark_step(name: str, code: str) -> dict[str, object]:
    """The verdict. Lines are numbered as in the editor, or else as in the chapter's listing."""
    (before, step, after), own = parts(name, solution(name)), code.split("\n")

    def renumbered(found: re.Match[str]) -> str:
        line = int(found[1])
        if len(before) < line <= len(before) + len(own):
            return f"line {line - len(before)}"
        return f"line {line + (len(step) - len(own)) * (line > len(before))} of the lesson"

    is_right, text = mark(name, "\n".join([*before, *own, *after]))
    verdict, *printed = text.partition("\nYour code printed:")
    return {"ok": is_right, "text": re.sub(r"\bline (\d+)", renumbered, verdict) + "".join(printed)}
