"""Read a cell's code without running it, and find its calls of the package."""

import ast
import re
import warnings
from typing import NamedTuple

UNREADABLE = (SyntaxError, ValueError, RecursionError, MemoryError)
# Strings are matched too, so that a # inside one is not taken for a comment.
STRING_OR_COMMENT = re.compile(r'""".*?"""|"(?:\\.|[^"\\\n])*"|\'[^\'\n]*\'|#[^\n]*', re.DOTALL)
MAGICS_THAT_RUN_CODE = ("time", "capture")


class Check(NamedTuple):
    """A call such as `kl.check("legal-move", answer)`."""

    exercise: str
    answer: ast.expr | None


def parsed(source: str) -> list[ast.stmt]:
    """A cell's statements. There are none if a notebook could not run it.

    >>> [ast.unparse(statement) for statement in parsed("%time n = 8")]
    ['n = 8']
    """
    if statements := _as_python(source):  # most cells need no IPython, which is slow to load
        return statements
    from IPython.core.inputtransformer2 import TransformerManager

    # IPython drops empty lines at the top, and that would change every line's number.
    gap = "\n" * source[: len(source) - len(source.lstrip())].count("\n")
    try:
        statements = _as_python(gap + TransformerManager().transform_cell(source))
    except (*UNREADABLE, RuntimeError):  # it gives up on a cell with 500 magics
        return []
    return [inner for statement in statements for inner in _without_magic(statement)]


def _as_python(source: str) -> list[ast.stmt]:
    with warnings.catch_warnings(action="ignore"):
        try:
            return ast.parse(source).body
        except UNREADABLE:
            return []


def _without_magic(statement: ast.stmt) -> list[ast.stmt]:
    """A magic such as %time stands for the code that it runs. Any other stands for nothing."""
    match statement:
        case ast.Expr(ast.Call(ast.Attribute(ast.Call(ast.Name("get_ipython")), how), given)):
            values = [getattr(value, "value", "") for value in given]
            if not values or values[0] not in MAGICS_THAT_RUN_CODE:
                return []
            lines_above = statement.lineno if how == "run_cell_magic" else statement.lineno - 1
            return parsed("\n" * lines_above + str(values[-1]))
    return [statement]


def is_call_of(name: str, node: ast.AST) -> bool:
    """The `name` is like "kl.report", or like ".check" if anything may stand before the dot."""
    match node:
        case ast.Call(ast.Attribute(owner, method)):
            return name in (f".{method}", f"{getattr(owner, 'id', '')}.{method}")
    return False


def calls_in(source: str, name: str) -> list[ast.Call]:
    """Each call of `name` in a cell, even in one with a syntax error."""
    if name not in source:  # most cells need no parsing
        return []
    statements = parsed(source) or _lines_that_can_be_read(source)
    nodes = (node for statement in statements for node in ast.walk(statement))
    return [node for node in nodes if isinstance(node, ast.Call) and is_call_of(name, node)]


def _lines_that_can_be_read(source: str) -> list[ast.stmt]:
    """Each line alone. If need be, it is closed at its end, or else after its first argument."""
    statements = []
    for line in map(str.strip, source.splitlines()):
        first_argument = re.sub(r",.*", ")", line)
        statements += _as_python(line) or _as_python(f"{line})") or _as_python(first_argument)
    return statements


def argument_of(call: ast.Call, place: int | None, keyword: str = "") -> str:
    """An argument as text, if it is written out as a string or a number. Otherwise it is empty."""
    given = [named.value for named in call.keywords if named.arg == keyword]
    if place is not None:
        given += call.args[place : place + 1]
    match given:
        case [ast.Constant(str(value) | int(value)), *_]:
            return str(value).strip()
    return ""


def id_given_to(name: str, node: ast.AST) -> str:
    """The id, if this is a call such as `kl.ready("an-id")`. Otherwise it is empty."""
    return argument_of(node, 0) if isinstance(node, ast.Call) and is_call_of(name, node) else ""


def ids_given_to(name: str, source: str) -> list[str]:
    return [id for call in calls_in(source, name) if (id := argument_of(call, 0))]


def exercises_checked(source: str) -> list[str]:
    return ids_given_to(".check", source)


def as_check(node: ast.AST) -> Check | None:
    """The check that this call or this whole statement is, if it is one."""
    if isinstance(node, ast.Expr):
        node = node.value
    exercise = id_given_to(".check", node)
    if not exercise or not isinstance(node, ast.Call):
        return None
    answers = [*node.args[1:], *(keyword.value for keyword in node.keywords)]
    return Check(exercise, answers[0] if answers else None)


def checks_in(statement: ast.stmt) -> list[Check]:
    calls = (node for node in ast.walk(statement) if isinstance(node, ast.Call))
    return list(filter(None, map(as_check, calls)))


def with_call_replaced(source: str, call: ast.Call, text: str) -> str:
    """The source with `text` in place of one of its calls, if that call can be found there."""
    old = ast.get_source_segment(source, call) or ""
    is_the_call = [ast.unparse(statement) for statement in _as_python(old)] == [ast.unparse(call)]
    return source.replace(old, text) if is_the_call else source
