"""Small changes to a model answer, of the kinds that beginners make by mistake."""

import ast
from copy import deepcopy

OPERATORS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add, ast.Div],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.FloorDiv: [ast.Div, ast.Mod],
    ast.Mod: [ast.FloorDiv],
    ast.Pow: [ast.Mult, ast.BitXor],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Eq: [ast.NotEq, ast.LtE, ast.GtE],
    ast.NotEq: [ast.Eq, ast.Lt, ast.Gt],
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
}
TWINS = [("min", "max"), ("row", "col"), ("rows", "cols"), ("all", "any"), ("a", "b")]
NAMES = dict(TWINS) | {other: one for one, other in TWINS}


def changed(node, **fields):
    return type(node)(**(dict(ast.iter_fields(node)) | fields))


def variants(node):
    """What one node might be mistyped as."""
    if hasattr(node, "op"):
        yield from (changed(node, op=other()) for other in OPERATORS.get(type(node.op), []))
    match node:
        case ast.Compare(ops=ops):
            for place, op in enumerate(ops):
                for other in OPERATORS.get(type(op), []):
                    yield changed(node, ops=[*ops[:place], other(), *ops[place + 1 :]])
            yield from (ast.Constant(True), ast.Constant(False))
        case ast.BoolOp(values=values):
            yield from values
        case ast.BinOp(left=left, right=right):
            yield from (left, right)
        case ast.UnaryOp(operand=operand):
            yield operand
        case ast.Constant(value=bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(value=int(value) | float(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Name(id=name, ctx=ast.Load()) if name in NAMES:
            yield changed(node, id=NAMES[name])
        case ast.Call(func=ast.Name(id="abs" | "set" | "list"), args=[argument]):
            yield argument
        case ast.For(iter=over):
            for part in "[1:]", "[:-1]":
                yield changed(
                    node, iter=ast.parse(f"list({ast.unparse(over)}){part}").body[0].value
                )
        case ast.Return(value=value) if isinstance(value, ast.BinOp):
            yield ast.parse(f"return round({ast.unparse(value)}, 4)").body[0]
    if isinstance(node, ast.Assign | ast.AugAssign | ast.Expr | ast.If | ast.For):
        yield ast.Pass()


class Swap(ast.NodeTransformer):
    def __init__(self, old, new):
        self.old, self.new = old, new

    def visit(self, node):
        return self.new if node is self.old else self.generic_visit(node)


def mutants(source):
    """The source with each one change, by a description of that change."""
    tree, found = ast.parse(source), {}
    for place, node in enumerate(ast.walk(tree)):
        for variant in variants(node):
            copy = deepcopy(tree)
            Swap(list(ast.walk(copy))[place], variant).visit(copy)
            variant = ast.fix_missing_locations(variant)
            before, after = (ast.unparse(each).splitlines()[0] for each in (node, variant))
            found[f"line {node.lineno}:{node.col_offset} {before} → {after}"] = ast.unparse(copy)
    return found
