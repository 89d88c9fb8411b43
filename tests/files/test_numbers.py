import pytest

from knightlib.files.numbers import decimal_number, whole_digits


@pytest.mark.parametrize("cell", ["1250", "1,250", "1.250", "1 250", "1’250", "1.250,00", "1250.0"])
def test_whole_numbers(cell):
    assert whole_digits(cell) == "1250"


@pytest.mark.parametrize(
    ("cell", "number"),
    [
        ("2", 2),
        (",5", 0.5),
        ("0.125", 0.125),
        ("10,00", 10),
        ("1,000.00", 1000),
        ("1.000,5", 1000.5),
    ],
)
def test_decimal_numbers(cell, number):
    assert decimal_number(cell) == number


@pytest.mark.parametrize("cell", ["", ".", "-1", "1 5", "1e3", "nan", "1.2.3", "12,34,567", "٣"])
def test_anything_else_is_no_number(cell):
    assert (whole_digits(cell), decimal_number(cell)) == (None, None)
