"""What can be seen in a student's function without running it."""

import ast
import dis
import inspect
import re
from collections.abc import Iterator
from itertools import pairwise
from textwrap import dedent
from types import CodeType, FunctionType

from knightlib.support.deadline import is_library
from knightlib.support.mistakes import BRACKETS, POWER
from knightlib.support.translation import later, tr, wordings

SEEDERS = ("seed", "default_rng", "Random")
# Translators: keep the three dots, the two spaces and the #.
GAP = later("...  # your code here")


def is_blank(answer: object) -> bool:
    """Whether the answer is still `...`, or a function with nothing in it or in one of its gaps."""
    if not isinstance(answer, FunctionType):
        return answer is None or answer is ...
    source, tree = _source(answer)
    lines, gaps = source.splitlines(), wordings(GAP)
    blocks = (getattr(node, part, None) for node in ast.walk(tree) for part in ("body", "orelse"))
    lone = [block[0] for block in blocks if isinstance(block, list) and len(block) == 1]
    return any(lines[statement.lineno - 1].strip() in gaps for statement in lone) or all(
        step.opname in ("RESUME", "NOP", "RETURN_VALUE", "POP_TOP")
        or ("CONST" in step.opname and is_blank(step.argval))
        for step in dis.get_instructions(answer)
    )


def with_helpers(answer: object) -> dict[str, FunctionType]:
    """The answer, if it is a function, then the student's other functions that it relies on."""
    found: dict[str, FunctionType] = {}
    waiting = [(getattr(answer, "__name__", ""), answer)]
    for name, value in waiting:
        if name not in found and isinstance(value, FunctionType):
            found[name] = value
            if not is_library(value.__code__.co_filename):
                waiting += [(used, value.__globals__.get(used)) for used in _names(value.__code__)]
    return {name: f for name, f in found.items() if not is_library(f.__code__.co_filename)}


def uses_global(function: object, name: str) -> bool:
    return isinstance(function, FunctionType) and name in _names(function.__code__)


def may_have_comma_in_number(function: object) -> bool:
    """False if its code can be read and has no comma between digits, as in `return hits, walks`."""
    source = _source(function)[0] if isinstance(function, FunctionType) else ""
    return not source or bool(re.search(r"\d, ?\d", source))


def never_returning(answer: object) -> Iterator[str]:
    """A note on each helper that has no return, although its result is used."""
    nodes = _nodes_behind(answer)
    dropped = [getattr(node.value, "func", None) for node in nodes if isinstance(node, ast.Expr)]
    used = {node.id for node in nodes if isinstance(node, ast.Name) and node not in dropped}
    for node in nodes:
        is_used = isinstance(node, ast.FunctionDef) and node.name in used
        if is_used and not re.search(r"return|yield", ast.unparse(node)):
            yield tr("{name} has no return, so it gives back None.", name=node.name)  # type: ignore[attr-defined]


def fixed_seed(answer: object) -> str:
    """A note if the answer's code sets a seed. Otherwise it is empty."""
    for node in _nodes_behind(answer):
        match node:
            case ast.Call(ast.Attribute(attr=name) | ast.Name(name), [ast.Constant(int())]) if (
                name in SEEDERS
            ):
                setting = ast.unparse(node)
            case ast.keyword("seed", ast.Constant(int())):
                setting = ast.unparse(node)
            case _:
                continue
        return tr("{code} makes the same numbers come up every time. Leave it out.", code=setting)
    return ""


def calls_package(answer: object, *functions: object) -> bool:
    """Whether the answer is one of these functions of the package, or uses one."""
    used = [answer]
    for own in with_helpers(answer).values():
        for step, following in _pairs_of_steps(own.__code__):
            if step.opname == "LOAD_GLOBAL":
                used.append(value := own.__globals__.get(step.argval))
                if inspect.ismodule(value) and following.opname in ("LOAD_ATTR", "LOAD_METHOD"):
                    used.append(getattr(value, following.argval, None))
    return any(value is function for value in used for function in functions)


def has_loop(answer: object) -> bool:
    codes = [own.__code__ for own in with_helpers(answer).values()]
    return any(step.opname == "FOR_ITER" for code in codes for step, _ in _pairs_of_steps(code))


def _nodes_behind(answer: object) -> list[ast.AST]:
    return [node for own in with_helpers(answer).values() for node in ast.walk(_source(own)[1])]


def silent_mistakes(function: FunctionType) -> Iterator[str]:
    """Mistakes that cause no error, or none at the line where they are."""
    for node in ast.walk(_source(function)[1]):
        if isinstance(node, ast.BinOp | ast.AugAssign) and isinstance(node.op, ast.BitXor):
            yield tr(POWER)
        tested = [getattr(node, "test", None), getattr(node, "operand", None)]
        for part in node.values if isinstance(node, ast.BoolOp) else tested:
            is_global = isinstance(part, ast.Name) and part.id not in function.__code__.co_varnames
            if is_global and callable(function.__globals__.get(name := ast.unparse(part))):  # type: ignore[arg-type]
                yield tr("{name} is named but never run.", name=name) + " " + tr(BRACKETS)


def _names(code: CodeType) -> Iterator[str]:
    return (step.argval for step, _ in _pairs_of_steps(code) if step.opname == "LOAD_GLOBAL")


def _pairs_of_steps(code: CodeType) -> Iterator[tuple[dis.Instruction, dis.Instruction]]:
    yield from pairwise(dis.get_instructions(code))
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _pairs_of_steps(inner)


def _source(function: FunctionType) -> tuple[str, ast.Module]:
    try:
        source = dedent(inspect.getsource(function))
        return source, ast.parse(source)
    except (OSError, SyntaxError):  # typed at a prompt, or a lambda in the middle of a line
        return "", ast.parse("")
