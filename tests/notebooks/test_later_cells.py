"""A later cell works with every answer that its check passed, and not only with the model's."""

import re

import pytest
from nbclient import NotebookClient

from knightlib.course.editions.notebook_files import read_notebook
from tests.our_notebooks import SOLVED, label_of

# Each changes what a function returns, or what it does after drawing. Where the check refuses the
# result, the model answer is put back.
CHANGES = {
    "arrays": "np.array(result) if isinstance(result, (list, tuple)) else result",
    "tuples": "tuple(result.tolist() if hasattr(result, 'tolist') else result) "
    "if np.ndim(result) and not hasattr(result, 'columns') else result",
    "generators": "iter(result) if isinstance(result, list) else result",
    "lists for tuples": "[list(each) if isinstance(each, tuple) else each for each in result] "
    "if isinstance(result, (list, tuple)) else result",
    "series": "pd.Series(result) if isinstance(result, list) else result",
    "sets": "set(result) if isinstance(result, list) else result",
    "show and other headings": "[plt.get_fignums() and plt.show(), "
    "result.add_prefix('my ')[::-1] if hasattr(result, 'columns') else result][1]",
}
# A student's later answers suit their own earlier ones, so each model goes on using the models.
CHANGED = """
import inspect, types, matplotlib.pyplot as plt, numpy as np, pandas as pd

def changed_{name}(*arguments):
    result = models["{name}"](*arguments)
    return {change}

if inspect.isfunction({name}) and not hasattr({name}, "widget"):
    models = globals().get("models", {{}})
    {name} = models["{name}"] = types.FunctionType({name}.__code__, globals() | models)
    if kl.check("{id}", changed_{name}).status == "right":
        {name} = changed_{name}
kl.check("{id}", {name})"""
CHECK = re.compile(r'(?m)^kl\.check\("([\w-]+)", (\w+)\)$')


@pytest.mark.exhaustive
@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("path", SOLVED, ids=label_of)
def test_a_lesson_runs_with_other_right_answers(path, change, tmp_path):
    def with_change(check):
        return CHANGED.format(id=check[1], name=check[2], change=CHANGES[change])

    notebook = read_notebook(path)
    for cell in notebook.cells:
        if "BEGIN SOLUTION" in cell.source:
            cell.source = CHECK.sub(with_change, cell.source)
    NotebookClient(notebook, timeout=600, resources={"metadata": {"path": tmp_path}}).execute()
    assert 'class=\\"kl-error' not in str(notebook.metadata.get("widgets")).replace('"', '\\"')
    assert "is waiting for" not in str([cell.get("outputs") for cell in notebook.cells])
