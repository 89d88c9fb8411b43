"""What a statement looks like. This may raise a doubt, but it never overrules a saved result."""

import ast

from knightlib.course.cell_code import as_check, checks_in, id_given_to, is_call_of, parsed
from knightlib.course.editions.variables import changes

BLANK = "..."
SHOWS = {"display", "print"}
REPEATS = (ast.For, ast.While, ast.FunctionDef, ast.Lambda, ast.comprehension)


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


def is_working(statement: ast.stmt) -> bool:
    """Whether a statement works anything out, and does not just state, name or check a value."""
    if not isinstance(statement, ast.Assign | ast.Expr):
        return True
    values = [answer for _, answer in checks_in(statement) if answer] or [statement.value]
    match values:
        case [ast.Call(ast.Name(name), shown)] if name in SHOWS:
            values = shown
    return not all(isinstance(value, ast.Name) or _literal(value) for value in values)


def attributes_in(statement: ast.stmt) -> set[str]:
    """The names that follow a dot, such as `board` in `work.board`."""
    names = set()
    for node in ast.walk(statement):
        if isinstance(node, ast.Attribute):
            names.add(node.attr)
        elif isinstance(node, ast.Call) and is_call_of(".run_line_magic", node):  # x = %time …
            names.update(*map(attributes_in, parsed(str(getattr(node.args[-1], "value", "")))))
    return names


def written_out(answer: ast.expr, before: list[ast.stmt]) -> str:
    """An answer's value, if its cell states it and runs nothing between that and the check."""
    if not isinstance(answer, ast.Name):
        return _literal(answer)
    places = [place for place, statement in enumerate(before) if answer.id in changes(statement)]
    match before[places[-1] :] if places else []:
        case [ast.Assign([ast.Name()], value), *between]:
            text = _literal(value)
            return text if text == BLANK or not any(map(is_working, between)) else ""
    return ""


def _literal(value: ast.expr) -> str:
    try:
        ast.literal_eval(value)
    except (ValueError, TypeError, RecursionError):
        return ""
    return ast.unparse(value)
