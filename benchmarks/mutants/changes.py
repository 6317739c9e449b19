"""The small changes that turn a lesson into a mutant. Each imitates a mistake that people make.

`replacements(node)` gives everything that may take the place of one node of the syntax tree.
"""

import ast
from collections.abc import Iterator
from copy import copy

OTHER_OPERATORS: dict[type[ast.operator], list[ast.operator]] = {
    ast.Add: [ast.Sub()],
    ast.Sub: [ast.Add()],
    ast.Mult: [ast.Div(), ast.Add()],
    ast.Div: [ast.Mult(), ast.FloorDiv()],
    ast.FloorDiv: [ast.Mult()],
    ast.Mod: [ast.FloorDiv()],
    ast.Pow: [ast.Mult()],
    ast.BitOr: [ast.BitAnd()],
    ast.BitAnd: [ast.BitOr()],
}

OTHER_COMPARISONS: dict[type[ast.cmpop], list[ast.cmpop]] = {
    ast.Lt: [ast.LtE(), ast.Gt()],
    ast.LtE: [ast.Lt(), ast.GtE()],
    ast.Gt: [ast.GtE(), ast.Lt()],
    ast.GtE: [ast.Gt(), ast.LtE()],
    ast.Eq: [ast.NotEq(), ast.LtE(), ast.GtE()],
    ast.NotEq: [ast.Eq(), ast.Lt(), ast.Gt()],
    ast.In: [ast.NotIn()],
    ast.NotIn: [ast.In()],
    ast.Is: [ast.IsNot()],
    ast.IsNot: [ast.Is()],
}

# Each name, and the source of what may replace it.
OTHER_NAMES = {
    "min": ["max"],
    "max": ["min"],
    "any": ["all"],
    "all": ["any"],
    "sum": ["max"],
    "fsum": ["max"],
    "mean": ["max"],
    "sorted": ["list"],
    "reversed": ["list"],
    "inf": ["1e9"],  # a number that seems large enough
}

# A call of one of these functions may be forgotten, so that its argument takes its place.
FORGOTTEN_CALLS = ("abs", "sqrt", "log", "exp", "sin", "cos", "asin", "list", "set")

EPSILON = 1e-10  # what people add to a divisor so that it cannot be 0
MOST_ITEMS = 16  # of a loop that is cut short
MOST_ROUNDS = 10  # of a while loop that is cut short


def replacements(node: ast.AST) -> Iterator[ast.AST]:
    """The changed forms of this node. The node itself is left as it is."""
    match node:
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value) | float(value)):
            yield from map(ast.Constant, _other_numbers(value))
        case ast.Name(id=name, ctx=ast.Load()):
            yield from map(_expression, OTHER_NAMES.get(name, []))
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.BinOp():
            yield from _of_arithmetic(node)
        case ast.Compare():
            yield from _of_comparison(node)
        case ast.BoolOp():
            yield _with(node, op=ast.Or() if isinstance(node.op, ast.And) else ast.And())
            for i in range(len(node.values)):
                rest = node.values[:i] + node.values[i + 1 :]
                yield rest[0] if len(rest) == 1 else _with(node, values=rest)
        case ast.IfExp():
            yield node.body
            yield node.orelse
        case ast.Call():
            yield from _of_call(node)
        case ast.For() | ast.comprehension():
            yield from _of_loop(node)
        case ast.stmt():
            yield from _of_statement(node)


def cuts_a_loop_short(source: str) -> bool:
    """Is this one of the changes that only a large input may show?"""
    return f")[:{MOST_ITEMS}]" in source or f"for _round in range({MOST_ROUNDS})" in source


def _other_numbers(value: float) -> list[float]:
    if isinstance(value, int) or value == 0:
        return [value + 1, value - 1]
    if value < 0.01:  # a tolerance
        return [0.0, value * 1000]
    return [value * 2, value / 2]


def _of_arithmetic(node: ast.BinOp) -> Iterator[ast.AST]:
    for operator in OTHER_OPERATORS.get(type(node.op), []):
        yield _with(node, op=operator)
    yield node.left
    yield node.right
    if isinstance(node.op, ast.Sub | ast.Div):
        yield _with(node, left=node.right, right=node.left)
    if isinstance(node.op, ast.Div) and not isinstance(node.right, ast.Constant):
        yield _with(node, right=ast.BinOp(node.right, ast.Add(), ast.Constant(EPSILON)))


def _of_comparison(node: ast.Compare) -> Iterator[ast.AST]:
    for i, comparison in enumerate(node.ops):
        for other in OTHER_COMPARISONS[type(comparison)]:
            yield _with(node, ops=[*node.ops[:i], other, *node.ops[i + 1 :]])


def _of_call(node: ast.Call) -> Iterator[ast.AST]:
    name = ast.unparse(node.func)
    if name in FORGOTTEN_CALLS and len(node.args) == 1:
        yield node.args[0]
    if name in ("min", "max") and len(node.args) > 1:
        yield from node.args
    if name == "len":
        yield ast.BinOp(node, ast.Sub(), ast.Constant(1))
        yield ast.BinOp(node, ast.Add(), ast.Constant(1))


def _of_loop(node: ast.For | ast.comprehension) -> Iterator[ast.AST]:
    """A loop may miss its first item or its last, stop early, or lose its condition."""
    items = ast.unparse(node.iter)
    for part in ("1:", ":-1", f":{MOST_ITEMS}"):
        yield _with(node, iter=_expression(f"list({items})[{part}]"))
    if isinstance(node, ast.comprehension) and node.ifs:
        yield _with(node, ifs=[])


def _of_statement(node: ast.stmt) -> Iterator[ast.AST]:
    match node:
        case ast.If():
            yield _with(node, test=ast.Constant(True))
            yield _with(node, test=ast.Constant(False))
        case ast.While():
            for rounds in (1, MOST_ROUNDS):
                yield _cut_short(node, rounds)
        case ast.AugAssign():
            for operator in OTHER_OPERATORS.get(type(node.op), []):
                yield _with(node, op=operator)
            yield ast.Assign([node.target], node.value, lineno=node.lineno)
            yield ast.Pass()
        case ast.Continue():
            yield ast.Break()
            yield ast.Pass()
        case ast.Break():
            yield ast.Continue()
            yield ast.Pass()
        case ast.Assign() | ast.Expr() | ast.Delete():
            yield ast.Pass()


def _cut_short(loop: ast.While, rounds: int) -> ast.AST:
    """The same loop, with a limit on its rounds."""
    test = ast.unparse(loop.test)
    limited = ast.parse(f"for _round in range({rounds}):\n if not ({test}): break").body[0]
    assert isinstance(limited, ast.For)
    return _with(limited, body=limited.body + loop.body)


def _with(node: ast.AST, **fields: object) -> ast.AST:
    """A copy of the node, with other values in these fields."""
    changed = copy(node)
    for name, value in fields.items():
        setattr(changed, name, value)
    return changed


def _expression(source: str) -> ast.expr:
    return ast.parse(source, mode="eval").body
