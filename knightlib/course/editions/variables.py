"""The names that a statement makes, and those that it needs."""

import ast

CHANGERS = {"append", "extend", "insert", "remove", "pop", "sort", "reverse", "add", "update"}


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


def reads(statement: ast.stmt) -> set[str]:
    """The names that a statement needs from earlier ones. That leaves out its loops' own."""
    loops = [node for node in ast.walk(statement) if isinstance(node, ast.For | ast.comprehension)]
    counters = {name for loop in loops for name in uses(loop.target)}
    if isinstance(statement, ast.Assign) and replaces(statement):
        return uses(statement.value) - counters
    return uses(statement) - counters


def replaces(statement: ast.stmt) -> set[str]:
    """The names whose earlier values no longer matter after a statement."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    if isinstance(statement, ast.Assign):
        target = statement.targets[0]
        parts = target.elts if isinstance(target, ast.Tuple) else [target]
        return {part.id for part in parts if isinstance(part, ast.Name)}
    return set()
