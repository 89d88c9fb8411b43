"""Every small change to a model answer is rejected, or is shown to be right as well."""

import ast
import random
import re
import statistics
from functools import cache

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pandas as pd
import pytest
from ipywidgets import interact

import knightlib as kl
from knightlib.course.contents import notebooks
from knightlib.course.editions.outline import code_of
from tests.course.checks import oracles
from tests.course.checks.mutants import mutants

CHECK = re.compile(r'^kl\.check\("([\w-]+)", (\w+)\)$', re.MULTILINE)
# One spare roll after each jump shows only in more walks than a check can wait for.
TOO_FINE = {"dice-walk": ["line 11:21 0 → -1"]}


@cache
def chance_of_giving_up(patience):
    return kl.abort_chance(patience=patience, seed=1).value


def quickly_gives_up(patience):
    """Real dice would take minutes for all the mutants."""
    return random.random() < chance_of_giving_up(patience)


def models():
    """Each model answer, with the functions and constants that come before it in its lesson."""
    for path in notebooks(solved=True):
        setting = ""
        for cell in code_of(nbformat.read(path, 4).cells):
            check, answer = CHECK.search(cell), CHECK.sub("", cell)
            if check and "SOLUTION" in cell and check[1] in oracles.ORACLES:
                yield pytest.param(check[1], check[2], setting, answer, id=check[1])
            for node in ast.parse(cell).body:
                is_constant = re.match(r"(JUMPS|stuck|warnsdorff) = ", ast.unparse(node))
                if isinstance(node, ast.FunctionDef) or is_constant:
                    setting += f"{ast.unparse(node)}\n"


@pytest.mark.mutants
@pytest.mark.usefixtures("few_steps")
@pytest.mark.parametrize(("exercise", "name", "setting", "source"), list(models()))
def test_no_wrong_mutant_passes(exercise, name, setting, source):
    def built(text):
        names = {"kl": kl, "random": random, "statistics": statistics}
        names |= {"np": np, "pd": pd, "plt": plt, "interact": interact}
        exec(setting, names)
        names["gives_up"] = quickly_gives_up
        exec(text, names)
        return names[name]

    assert kl.check(exercise, built(source)).status == "right"
    assert oracles.is_right(exercise, built(source))
    rejected, wrongly_passed = 0, []
    for change, text in mutants(source).items():
        try:
            answer = built(text)
        except (LookupError, NameError, TypeError, ValueError):
            continue  # the cell itself fails, so nothing is checked
        plt.close("all")
        status = kl.check(exercise, answer).status
        assert status != "not checked", change
        rejected += status != "right"
        if status == "right" and not oracles.is_right(exercise, answer):
            wrongly_passed.append(change)
    assert wrongly_passed in ([], TOO_FINE.get(exercise))
    assert rejected or exercise in (
        "untangled-tour",
        "failed-or-impossible",
        "trace-search",
    )  # only words
