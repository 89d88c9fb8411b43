"""Help a beginner to debug: what their code printed, where it failed, and the likely cause."""

import builtins
import io
import linecache
import re
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from difflib import get_close_matches
from inspect import ismodule
from typing import Any

from knightlib.support.deadline import is_library
from knightlib.support.notebook import debugging
from knightlib.support.translation import later, tr

LINES_SHOWN, LINE_WIDTH = 8, 100
IMPORTS = {
    "np": "import numpy as np",
    "plt": "import matplotlib.pyplot as plt",
    "interact": "from ipywidgets import interact",
    "pd": "import pandas as pd",
    "kl": "import knightlib as kl",
    "Counter": "from collections import Counter",
    **{name: f"from math import {name}" for name in ("sqrt", "log", "ceil", "floor", "prod")},
    **{name: f"from random import {name}" for name in ("choice", "randrange", "randint")},
    **{name: f"from statistics import {name}" for name in ("mean", "stdev")},
}
MODULES = ("random", "np", "pd", "plt", "kl")
POWER = later("In Python a power is written **, as in 2 ** 3. The sign ^ means something else.")
BRACKETS = later(
    "To use a function, put round brackets after its name, with its inputs inside them."
)
CAUSES = {  # a pattern in Python's message, and what it usually means
    r"for \^": POWER,
    r"'(function|method|builtin_function_or_method)'|: (function|method)$": BRACKETS,
    r"'(tuple|list|int|float|PathSoFar)' object is not callable": later(
        "That name holds a value, not a function, so it takes no round brackets."
    ),
    r"'tuple' object (does ?n.t support item|has no attribute '(append|remove|pop|sort))": later(
        "A tuple, such as a square, cannot be changed. Make a new one, or copy it with list(...)."
    ),
    r"'(PathSoFar|dict_keys)' object (does ?n.t support item|has no attribute)": later(
        "A rule can look at the position but not change it. Make a copy with list(...)."
    ),
    r"from an empty sequence": later("The list is empty. Test for that before you pick from it."),
    r"index out of range": later(
        "That place is past the end, or the list is empty. A list of n items has the places "
        "0 to n - 1, and a square has only [0] and [1]."
    ),
    r"out of bounds for axis": later(
        "That place is outside the array. Rows and columns count from 0."
    ),
    r"pop from empty list": later("The list is empty, so there is nothing to take out of it."),
    r"unhashable type: 'list'": later(
        "A whole list was used where one item, such as a square, should be. "
        "Check what is in the square brackets, and what you appended."
    ),
    r"truth value of an? (array|Series)": later(
        "Comparing an array gives a True or False for every item, so `if` cannot use it. "
        "Use its .sum() or its .mean()."
    ),
    r"'[<>]=?' not supported between instances of 'list' and 'int'": later(
        "A list cannot be compared with a number, but an array can. Make one with np.array."
    ),
    r"'list' object has no attribute '(mean|std|sum|cumsum)'": later(
        "That works on an array, and this is a list. Make an array of it with np.array."
    ),
    r"setting an array element with a sequence|must have 2 or fewer dimensions": later(
        "A whole list was given where one number should be. Is a len(...) or a .sum() missing?"
    ),
    r"No mappable was found": later(
        "There is no map for the colour bar. Put it after plt.imshow, and before any plt.show()."
    ),
    r"as a data type": later("A shape needs its own pair of brackets, as in np.zeros((3, 3))."),
    r"could not be broadcast|must have same first dimension|must be of the same length": later(
        "Two lists or arrays that should be equally long are not. Print the len of each."
    ),
    r"'ellipsis'|\bEllipsis\b": later("There is still a ... to be replaced by your own code."),
}


class Printed(io.TextIOBase):
    """The end of what a student's code has printed. An endless loop cannot fill it."""

    def __init__(self) -> None:
        self._screen, self._text = sys.stdout, ""

    def write(self, text: str) -> int:
        if debugging():
            return self._screen.write(text)
        self._text = (self._text + text)[-20 * LINES_SHOWN * LINE_WIDTH :]
        return len(text)

    def __str__(self) -> str:
        lines = self._text.rstrip().splitlines()
        shown = [f"{s[:LINE_WIDTH]}…" if s[LINE_WIDTH:] else s for s in lines[-LINES_SHOWN:]]
        return "\n".join(["…"] * (len(lines) > LINES_SHOWN) + shown)


class AskedForInput(BaseException):
    """Not an Exception, or a loop that asks until it gets an answer would never end."""


@contextmanager
def unattended(printed: Printed) -> Iterator[None]:
    """Catch what the code inside prints, and don't let it wait for someone to type."""
    ask = builtins.input

    def refuse(prompt: object = "") -> str:
        if debugging():
            return ask(prompt)
        raise AskedForInput

    builtins.input = refuse
    try:
        with redirect_stdout(printed):
            yield
    finally:
        builtins.input = ask


MISTAKES = (Exception, SystemExit, AskedForInput)  # all but the stop button


def explain(error: BaseException) -> str:
    """Python's error, the student's innermost line, and a plain sentence if one fits."""
    text = re.sub(r"[\w.]+<locals>\.| at 0x\w+", "", str(error))[:300]
    if isinstance(error, AskedForInput):
        headline = tr("It calls input(), but nobody is there to type. Use the values it is given.")
    elif isinstance(error, SystemExit):
        headline = tr("It calls exit(), which would stop Python. To leave a function, use return.")
    elif isinstance(error, TimeoutError):
        headline = text
    else:
        headline = f"{type(error).__name__}: {text.replace('dict_keys', 'set')}"
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if frame.line and not is_library(frame.filename)]
    where = tr("In {function}, at: {line}", function=own[-1].name, line=own[-1].line) if own else ""
    return "\n".join(filter(None, [headline, where, _advice(error, text)]))


def overwritten_name(error: BaseException) -> str:
    """If the failing line uses a name such as sum, which a variable has taken, this says so."""
    frames = traceback.walk_tb(error.__traceback__)
    own = [(frame, line) for frame, line in frames if not is_library(frame.f_code.co_filename)]
    if not own or not isinstance(error, TypeError | AttributeError):
        return ""
    frame, number = own[-1]
    line, variables = (
        linecache.getline(frame.f_code.co_filename, number),
        frame.f_globals | frame.f_locals,
    )
    for name, use in re.findall(r"(?<![\w.])(\w+)\s*([(.])", line):
        if name not in variables:
            continue
        if use == "(" and hasattr(builtins, name) and not callable(variables[name]):
            remedy = f"del {name}"
        elif use == "." and name in MODULES and not ismodule(variables[name]):
            remedy = IMPORTS.get(name, f"import {name}")
        else:
            continue
        if name in frame.f_code.co_varnames:
            return tr(
                "A variable in this function has taken the name {name}. Rename it.", name=name
            )
        return tr(
            "A variable in an earlier line or cell has taken the name {name}. "
            "Rename that variable. Then run this line once, in a new cell: {remedy}",
            name=name,
            remedy=remedy,
        )
    return ""


def _advice(error: Any, text: str) -> str:
    if note := overwritten_name(error):
        return note
    for pattern, sentence in CAUSES.items():
        if re.search(pattern, text):
            return tr(sentence)
    if isinstance(error, KeyError):
        return tr(
            "The dictionary or table has nothing under {key}. Check what you look up in it.",
            key=text,
        )
    name = getattr(error, "name", None)
    if not name or not isinstance(error, NameError | AttributeError):
        return ""
    if isinstance(error, AttributeError):
        known = dir(error.obj)
    elif name in IMPORTS or name in sys.stdlib_module_names:
        line = IMPORTS.get(name, f"import {name}")
        return tr("Put this line at the top of the cell: {line}", line=line)
    elif name in ("neighbors", "neighbours"):
        return tr("Ask the board for them, with this spelling: board.neighbours(square).")
    else:
        *_, (frame, _) = traceback.walk_tb(error.__traceback__)
        known = [*frame.f_code.co_varnames, *frame.f_globals, "True", "False"]
    if close := get_close_matches(name, [n for n in known if n[0] != "_"], n=1, cutoff=0.75):
        return tr("Did you mean {name}? The spelling must be exact.", name=close[0])
    if isinstance(error, NameError):
        return tr(
            "Check the spelling of {name}. If an earlier cell makes it, run that cell first. "
            "Nothing carries over from another notebook.",
            name=name,
        )
    return ""
