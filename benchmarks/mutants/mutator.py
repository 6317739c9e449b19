"""Making the mutants of one lesson: copies of its source, each with one small change.

Only code that a task's call reaches is changed. Docstrings, annotations and the messages of errors
are left alone, since no answer depends on them.
"""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from changes import replacements

UNCHANGED_FIELDS = ("annotation", "returns", "decorator_list", "bases")


class Mutant(NamedTuple):
    """A lesson with one change."""

    line: int
    change: str  # the code before and after
    source: str  # of the whole module


class Place(NamedTuple):
    """Where a node is in the tree: in a field of its parent, which may hold a list of nodes."""

    node: ast.AST
    parent: ast.AST
    field: str
    position: int | None

    def put(self, node: ast.AST) -> None:
        if self.position is None:
            setattr(self.parent, self.field, node)
        else:
            getattr(self.parent, self.field)[self.position] = node


def mutants_of(source: str, reached: set[int]) -> Iterator[Mutant]:
    """Every different mutant of the statements that are on the reached lines."""
    tree = ast.parse(source)
    _remove_docstrings(tree)
    reached = reached | _lines_of_used_constants(tree, reached)
    seen = {ast.unparse(tree)}
    for place in list(_places(tree, reached)):
        for replacement in replacements(place.node):
            if isinstance(replacement, ast.Pass) and _is_only_binding(place.node, tree):
                continue
            place.put(replacement)
            changed_source = ast.unparse(tree)
            place.put(place.node)
            if changed_source not in seen:
                seen.add(changed_source)
                change = f"{_first_line(place.node)}  ->  {_first_line(replacement)}"
                yield Mutant(_line_of(place.node), change, changed_source)


def _remove_docstrings(tree: ast.Module) -> None:
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(
            node
        ):
            node.body = node.body[1:] or [ast.Pass(lineno=0, end_lineno=0)]


def _lines_of_used_constants(tree: ast.Module, reached: set[int]) -> set[int]:
    """A constant is set on import, before any call. It is reached if a reached line reads it."""
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    used = {name.id for name in names if name.lineno in reached and name.id.isupper()}
    lines = set()
    for statement in tree.body:
        if isinstance(statement, ast.Assign) and ast.unparse(statement.targets[0]) in used:
            lines.add(statement.lineno)
    return lines


def _places(parent: ast.AST, reached: set[int]) -> Iterator[Place]:
    """The place of every node below this one that may be changed."""
    for field, value in ast.iter_fields(parent):
        if field in UNCHANGED_FIELDS:
            continue
        is_list = isinstance(value, list)
        for position, node in enumerate(value if is_list else [value]):
            if isinstance(node, ast.AST) and _may_change(node, reached):
                yield Place(node, parent, field, position if is_list else None)
                yield from _places(node, reached)


def _may_change(node: ast.AST, reached: set[int]) -> bool:
    if isinstance(node, ast.Raise | ast.Assert):
        return False
    if isinstance(node, ast.stmt):
        last_line = node.end_lineno or node.lineno
        return not reached.isdisjoint(range(node.lineno, last_line + 1))
    return True


def _is_only_binding(statement: ast.AST, tree: ast.Module) -> bool:
    """Does nothing before this assignment, in its function, give its names a value?

    Without such a statement the code could only raise NameError, which would be too easy to catch.
    """
    if not isinstance(statement, ast.Assign):
        return False
    needed = _bound_names(statement, before=statement.lineno + 1)
    for scope in tree.body:
        if scope.lineno <= statement.lineno <= (scope.end_lineno or 0):
            needed -= _bound_names(scope, before=statement.lineno)
    return bool(needed)


def _bound_names(scope: ast.AST, before: int) -> set[str]:
    """The names that are given a value in this code, on the lines before the given one."""
    names = set()
    for node in ast.walk(scope):
        if isinstance(node, ast.arg):
            names.add(node.arg)
        elif (
            isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) and node.lineno < before
        ):
            names.add(node.id)
    return names


def _line_of(node: ast.AST) -> int:
    if isinstance(node, ast.comprehension):
        return node.iter.lineno
    assert isinstance(node, ast.stmt | ast.expr)
    return node.lineno


def _first_line(node: ast.AST) -> str:
    return ast.unparse(node).strip().splitlines()[0]
