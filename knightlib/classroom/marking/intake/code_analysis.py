"""A notebook's code as a list of statements, and which of them an answer rests on."""

import ast
from collections.abc import Iterable

from knightlib.course.cell_code import as_check, checks_in, id_given_to, parsed
from knightlib.course.editions.variables import changes, uses

SHOWS = {"display", "print"}
REPEATS = (ast.For, ast.While, ast.FunctionDef, ast.Lambda, ast.comprehension)


def statements(sources: Iterable[str]) -> list[ast.stmt]:
    """A cell that Python cannot read is left out, as it would never have run."""
    return [statement for source in sources for statement in parsed(source)]


def is_own_check(statement: ast.stmt) -> bool:
    """Whether this is a check that a teacher added with kl.exercise."""
    return any(id_given_to("kl.exercise", node) for node in ast.walk(statement))


def is_set_up(statement: ast.stmt) -> bool:
    """Whether this came with the hand-out, or is an import. A marker need not see it."""
    if isinstance(statement, ast.Import | ast.ImportFrom) or is_own_check(statement):
        return True
    called = getattr(getattr(statement, "value", None), "func", None)
    return getattr(called, "attr", "") in ("homework", "report", "projector", "language")


def tries_answers(statement: ast.stmt) -> bool:
    """Whether a statement can check one answer after another, or asks the package for the key."""
    nodes = list(ast.walk(statement))
    attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
    if any(
        ast.unparse(node) == "work.questions" for node in attributes if node.attr == "questions"
    ):
        return True
    checkers = [node for node in attributes if node.attr == "check"]
    called = [node.func for node in nodes if isinstance(node, ast.Call)]
    is_passed_on = any(checker not in called for checker in checkers)  # as in map(work.check, …)
    repeats = any(isinstance(node, REPEATS) for node in nodes)
    is_one_check = as_check(statement) is not None and len(checkers) == 1
    return is_passed_on or (bool(checkers) and repeats and not is_one_check)


def checks(statement: ast.stmt) -> list[tuple[str, ast.expr]]:
    """The id and the answer of each check in a statement that has an answer."""
    return [(id, answer) for id, answer in checks_in(statement) if answer is not None]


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
    match values:
        case [ast.Call(ast.Name(name), shown)] if name in SHOWS:
            values = shown
    return any(not isinstance(v, ast.Name) and written_out(v, []) is None for v in values)
