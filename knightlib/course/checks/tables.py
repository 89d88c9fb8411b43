"""Checks on a student's pandas table."""

from collections.abc import Sequence
from numbers import Real
from typing import Any, TypeAlias

from knightlib.course.checks.calls import Wrong, in_case, short
from knightlib.course.checks.pictures import DrawingCall
from knightlib.support.translation import tr

Columns: TypeAlias = dict[Any, list[Any]]


def columns_of(table: Any) -> Columns:
    """Each column by its heading. An index that has a name is a column too."""
    if not hasattr(table, "reset_index"):
        raise Wrong(tr("{value} is not a table. Make one with pd.DataFrame.", value=short(table)))
    if not hasattr(table, "columns"):
        table = table.to_frame()
    columns = {heading: column.tolist() for heading, column in table.items()}
    if sorted(map(str, table.index)) != sorted(map(str, range(len(table)))) or table.index.name:
        columns.setdefault(table.index.name or "index", table.index.tolist())
    return columns


def must_have_headings(columns: Columns) -> None:
    if not all(isinstance(heading, str) and heading.strip() for heading in columns):
        raise Wrong(
            tr(
                "The columns have no headings. Give pd.DataFrame a dictionary from each heading "
                "to its list of values."
            )
        )


def sorted_by(columns: Columns, keys: Sequence[float]) -> tuple[Any, Columns] | None:
    """The heading of the column that holds the `keys`, and the table sorted in their order."""
    for heading, column in columns.items():
        numbers = _as_numbers(column)
        if sorted(numbers) == sorted(keys):
            places = [numbers.index(key) for key in keys]
            whole = {name: cells for name, cells in columns.items() if len(cells) == len(keys)}
            return heading, {name: [cells[i] for i in places] for name, cells in whole.items()}
    return None


def table_from(call: DrawingCall, keys: Sequence[float]) -> tuple[Any, Columns]:
    """The table that a call returned, which must have a row for each key. See `sorted_by`."""
    call.must_return("table")
    with in_case(tr("The check called {call}.", call=call)):
        columns = columns_of(call.returned)
        must_have_headings(columns)
    if found := sorted_by(columns, keys):
        return found
    raise call.wrong(
        tr("It needs a row for each of {keys}, and a column that holds them.", keys=keys)
    )


def numbers_under(call: DrawingCall, columns: Columns, *headings: str) -> list[list[float]]:
    """The columns with these headings, which later cells rely on."""
    for heading in headings:
        if heading not in getattr(call.returned, "columns", ()):
            why = tr(
                "It needs columns with just these headings: {headings}.",
                headings=", ".join(f'"{each}"' for each in headings),
            )
            raise call.wrong(why)
        if not all(isinstance(cell, Real) for cell in columns[heading]):
            raise call.wrong(
                tr('Each cell under "{heading}" should be one number.', heading=heading)
            )
    return [columns[heading] for heading in headings]


def _as_numbers(column: list[Any]) -> list[float]:
    try:
        return [float(cell) for cell in column]
    except (TypeError, ValueError, OverflowError):
        return []
