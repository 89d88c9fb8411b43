from functools import cache

import pytest

from knightlib.course.homework.problems import PROBLEMS

SOLVED_ONCE = {title: cache(problem) for title, problem in PROBLEMS.items()}


@pytest.fixture(autouse=True)
def solving_each_homework_once(monkeypatch):
    """The tests mark the same few students again and again."""
    for title, problem in SOLVED_ONCE.items():
        monkeypatch.setitem(PROBLEMS, title, problem)


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
