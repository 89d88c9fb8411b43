import pytest

from knightlib.course.cell_code import exercises_checked


@pytest.mark.parametrize(
    "source",
    [
        'kl.check("one", x)',
        "print(work.check(\n    'one',\n    answer=x,\n))",
        '%matplotlib inline\nkl.check("one")',
        '%%time\nkl.check("one", x)',
        'kl.walk?\n%time x = 1\nkl.check("one", x)',
        '%time kl.check("one", x)',
        '\n\n  !ls\n  kl.check("one", x)',
        'print("#"); kl.check("one", x)',
        'def broken(x)\n    pass\nkl.check("one", broken)',
        'kl.check("one", [1, 2)',
        '# kl.check("two", x)\nkl.check("one", x)',
        """print('Then run kl.check("two", x)')\nkl.check("one", x)""",
        'kl.check(name, x)\nkl.ready("two")\nkl.check("one", x)',
    ],
)
def test_a_check_is_found_however_it_is_written_and_nothing_else_is(source):
    assert exercises_checked(source) == ["one"]
