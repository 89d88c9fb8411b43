"""A notebook's code as a list of statements, and which of them an answer rests on."""

import ast
from collections.abc import Iterable

from knightlib.exercises.cell_code import checks_in, id_given_to, parsed

CHANGERS = {"append", "extend", "insert", "remove", "pop", "sort", "reverse", "add", "update"}


def statements(sources: Iterable[str]) -> list[ast.stmt]:
    """A cell that Python cannot read is left out, as it would never have run."""
    return [statement for source in sources for statement in parsed(source)]


def is_own_check(statement: ast.stmt) -> bool:
    """Whether this is a check that a teacher added with kl.exercise."""
    return any(id_given_to("exercise", node) for node in ast.walk(statement))


def checks(statement: ast.stmt) -> list[tuple[str, ast.expr]]:
    """The id and the answer of each check in a statement that has an answer."""
    return [(id, answer) for id, answer in checks_in(statement) if answer is not None]


def changes(statement: ast.stmt) -> set[str]:
    """The names that a statement makes or alters."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    names = set()
    for node in ast.walk(statement):
        if isinstance(node, ast.alias):
            names.add(node.asname or node.name.split(".")[0])
        elif (
            isinstance(getattr(node, "ctx", None), ast.Store)
            or getattr(node, "attr", 0) in CHANGERS
        ):
            while isinstance(node, ast.Attribute | ast.Subscript):
                node = node.value
            names.add(getattr(node, "id", ""))
    return names


def uses(node: ast.AST) -> set[str]:
    """The names that some code reads, less a function's own."""
    parts = list(ast.walk(node))
    names = [part for part in parts if isinstance(part, ast.Name)]
    own = {part.arg for part in parts if isinstance(part, ast.arg)}
    own |= {name.id for name in names if isinstance(name.ctx, ast.Store)}
    own -= {name for part in parts if isinstance(part, ast.Global) for name in part.names}
    return {name.id for name in names} - (own if isinstance(node, ast.FunctionDef) else set())


def needed_by(names: set[str], code: list[ast.stmt]) -> list[ast.stmt]:
    """The statements that `names` depend on. That leaves out the demonstrations."""
    made = [changes(statement) for statement in code]
    while True:
        kept = [s for s, own in zip(code, made, strict=True) if own & (names | {"*"})]
        if (more := names.union(*map(uses, kept))) == names:
            return kept
        names = more


def written_out(answer: ast.expr, before: list[ast.stmt]) -> str | None:
    """An answer's value, if the code simply states it."""
    if isinstance(answer, ast.Name):
        last = next((s for s in reversed(before) if answer.id in changes(s)), None)
        is_plain = isinstance(last, ast.Assign) and isinstance(last.targets[0], ast.Name)
        answer = last.value if isinstance(last, ast.Assign) and is_plain else answer
    try:
        ast.literal_eval(answer)
    except (ValueError, TypeError, RecursionError):
        return None
    return ast.unparse(answer)


def is_working(statement: ast.stmt) -> bool:
    """Whether a statement works anything out, and does not just state, name or check a value."""
    if not isinstance(statement, ast.Assign | ast.Expr):
        return not isinstance(statement, ast.Import | ast.ImportFrom)
    values = [answer for _, answer in checks(statement)] or [statement.value]
    return any(not isinstance(v, ast.Name) and written_out(v, []) is None for v in values)
