"""Find the words in a notebook's cell that need translating. Its code is the same everywhere."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from knightlib.course.cell_code import STRING_OR_COMMENT, parsed
from knightlib.course.editions.notebook_format import INVITATION, YOUR_ANSWER, Cell

IS_NO_PROSE = re.compile(r"# (BEGIN |END )?SOLUTION|# kl\.")  # a marker, or code to uncomment
CALLS_THAT_SHOW = {"print", "xlabel", "ylabel", "title"}
KEYWORDS_THAT_SHOW = {"label", "xlabel", "ylabel", "title"}


class Phrase(NamedTuple):
    """Some `text` that begins at `place`. A string may be half a sentence, so it has its `line`."""

    place: int
    text: str
    line: str | None = None

    @property
    def end(self) -> int:
        return self.place + len(self.text)


def phrases_in(cell: Cell) -> list[Phrase]:
    """A text cell is one phrase. A code cell has its comments, and the strings that it shows."""
    source = cell["source"]
    if cell["cell_type"] == "code":
        return list(_in_code(source))
    text = source.removesuffix(INVITATION).strip()
    return [Phrase(source.index(text), text)] if text else []


def _in_code(source: str) -> Iterator[Phrase]:
    shown = set(_shown_strings(source))
    for found in STRING_OR_COMMENT.finditer(source):
        token, place = found[0], found.start()
        if token.startswith("# ") and token != YOUR_ANSWER and not IS_NO_PROSE.match(token):
            yield Phrase(place + 2, token[2:])
        elif token.startswith('"') and re.search("[A-Za-z]{2}", token):
            number = source.count("\n", 0, place) + 1
            if (number, token) in shown:
                yield Phrase(place + 1, token[1:-1], source.split("\n")[number - 1].strip())


def _shown_strings(source: str) -> Iterator[tuple[int, str]]:
    """The line number and the text of each. Ids, options and columns' names are not among them."""
    for statement in parsed(source):
        for node in ast.walk(statement):
            for string in filter(_is_string, _shown_by(node)):
                text = ast.get_source_segment(source, string) or ""
                yield string.lineno, text.removeprefix("f")


def _shown_by(node: ast.AST) -> list[ast.expr]:
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name), given) if name in CALLS_THAT_SHOW:
            return [part for value in given for part in _added_up(value)]
        case ast.keyword(name, value) if name in KEYWORDS_THAT_SHOW:
            return _added_up(value)
        case ast.Constant(str(text)) if text[:1].isupper() and " " in text:  # a sentence
            return [node]
    return []


def _added_up(value: ast.expr) -> list[ast.expr]:
    if isinstance(value, ast.BinOp):
        return _added_up(value.left) + _added_up(value.right)
    return [value]


def _is_string(node: ast.expr) -> bool:
    return isinstance(node, ast.JoinedStr) or isinstance(getattr(node, "value", None), str)
