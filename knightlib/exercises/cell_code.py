"""Read a cell's code without running it, and find its checks."""

import ast
import re
import warnings
from typing import NamedTuple

MAGIC = re.compile(r"(?m)^[%!].*")  # lines for IPython, and not for Python


class Check(NamedTuple):
    """A call such as `kl.check("legal-move", answer)`."""

    exercise: str
    answer: ast.expr | None


def parsed(source: str) -> list[ast.stmt]:
    """A cell's statements. There are none if Python cannot read it."""
    with warnings.catch_warnings(action="ignore"):
        try:
            return ast.parse(MAGIC.sub("", source)).body
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            return []


def id_given_to(method: str, node: ast.AST) -> str | None:
    """The id, if this is a call of `something.method("an-id", ...)`."""
    match node:
        case ast.Call(ast.Attribute(attr=name), [ast.Constant(str(id)), *_]) if name == method:
            return id
    return None


def as_check(node: ast.AST) -> Check | None:
    """The check that this call or this whole statement is, if it is one."""
    if isinstance(node, ast.Expr):
        node = node.value
    exercise = id_given_to("check", node)
    if exercise is None or not isinstance(node, ast.Call):
        return None
    answers = [*node.args[1:], *(keyword.value for keyword in node.keywords)]
    return Check(exercise, answers[0] if answers else None)


def checks_in(statement: ast.stmt) -> list[Check]:
    calls = (node for node in ast.walk(statement) if isinstance(node, ast.Call))
    return list(filter(None, map(as_check, calls)))


def exercises_checked(source: str) -> list[str]:
    """The id of each check in a cell, even one with a syntax error."""
    if "check" not in source:  # most cells need no parsing
        return []
    statements = parsed(source) or _first_arguments(source)
    return [check.exercise for statement in statements for check in checks_in(statement)]


def _first_arguments(source: str) -> list[ast.stmt]:
    """Each line alone, closed after its first argument, since the error may be in the second."""
    lines = [re.sub(r",.*", ")", line.strip()) for line in source.splitlines()]
    return [statement for line in lines for statement in parsed(line)]
