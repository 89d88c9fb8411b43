"""Checks on a student's pandas table."""

from typing import Any, TypeAlias

from knightlib.course.checks.calls import Wrong, short
from knightlib.support.translation import tr

Columns: TypeAlias = dict[Any, list[Any]]


def columns_of(table: Any) -> Columns:
    """Each column by its heading. An index that has a name is a column too."""
    if not hasattr(table, "reset_index"):
        raise Wrong(tr("{value} is not a table. Make one with pd.DataFrame.", value=short(table)))
    if not hasattr(table, "columns"):
        table = table.to_frame()
    columns = {heading: column.tolist() for heading, column in table.items()}
    if table.index.tolist() != list(range(len(table))) or table.index.name:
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
