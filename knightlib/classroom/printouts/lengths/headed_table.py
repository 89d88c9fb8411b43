"""A table with a heading on the lengths. Each row is one walk, unless a column counts them.

Id,Start,Squares
7,a1,30
8,c2,42
"""

from collections import Counter
from collections.abc import Callable

from knightlib.classroom.printouts import labels
from knightlib.classroom.printouts.columns import cells_of, find_column
from knightlib.classroom.printouts.data_lines import (
    NO_COUNTS,
    NUMBER,
    WALKS_OR_GROUPS,
    Lengths,
    column_names,
    first_gap,
    lines_in,
    not_like_the_others,
    rises,
    whole,
    with_advice,
)
from knightlib.classroom.printouts.layout import Declined, Printout, Reading, with_numbers
from knightlib.files.numbers import whole_digits
from knightlib.support.translation import tr

NEVER_ALL_DIFFERENT = 15  # among this many walks, two nearly always have the same length


class Table:
    def __init__(self, lines: list[str], top: int, names: list[str]) -> None:
        self.names, self.skipped = names, with_numbers(lines[:top])
        self.rows: list[tuple[str, list[str]]] = []
        self.size = len(lines) + 1  # its refusal says more than that of a layout with no headings
        for line in lines[top:]:
            cells = cells_of(line)
            if len(cells) == len(names) and not labels.SUMMARY.match(cells[0]):
                self.rows.append((line, cells))
            elif labels.SUMMARY.match(line) or not NUMBER.search(line):
                self.skipped += with_numbers([line])
            else:
                raise not_like_the_others(line, self.size)
        self.rows = [(line, cells) for line, cells in self.rows if cells != names]

    def headed(self, is_wanted: Callable[[str], object], but: int) -> int | None:
        places = [i for i, name in enumerate(self.names) if i != but and is_wanted(name)]
        return places[0] if places else None

    def numbers(self, place: int) -> list[int]:
        return [self._number(cells[place], line) for line, cells in self.rows]

    def _number(self, cell: str, line: str) -> int:
        if not cell:
            raise self.declined(with_advice(tr(NO_COUNTS)))
        digits = whole_digits(cell)
        may_be_a_decimal = "." in cell and ";" not in line  # with semicolons, 1.250 has thousands
        if digits and not may_be_a_decimal:
            return whole(digits, line)
        numbers = NUMBER.findall(cell)
        if len(numbers) != 1 or "%" in cell or labels.MISSING.fullmatch(cell):
            raise not_like_the_others(line, self.size)
        return whole(numbers[0], line)

    def declined(self, why: str) -> Declined:
        return Declined(why, size=self.size)


def read(printout: Printout) -> Reading[Lengths]:
    lines = lines_in(printout)
    top, names, place = find_column(lines, printout.column) if printout.column else _find(lines)
    table = Table(lines, top, names)
    lengths = table.numbers(place)
    # Translators: this stands for the {heading} of a column that has none.
    heading = names[place] or tr("column {place}", place=place + 1)
    counted = _count_column(table, place, lengths, printout.is_named)
    if counted is None:
        assumed = tr("Each row is one walk, with its length under {heading}.", heading=heading)
        return Reading(Counter(lengths), [assumed], table.skipped, len(lengths))
    if len(set(lengths)) < len(lengths):
        why = tr("A length comes twice, so {heading} is no count.", heading=names[counted])
        raise table.declined(with_advice(why))
    counts = Counter(dict(zip(lengths, table.numbers(counted), strict=True)))
    assumed = tr(
        "The lengths are under {heading}, and their counts under {other_heading}.",
        heading=heading,
        other_heading=names[counted],
    )
    return Reading(counts, [assumed], table.skipped, len(lengths))


def _find(lines: list[str]) -> tuple[int, list[str], int]:
    for top in range(1, len(lines)):
        if names := column_names(lines[top], lines[top - 1]):
            return top, names, next(i for i, name in enumerate(names) if labels.LENGTH.search(name))
    raise Declined()


def _count_column(table: Table, place: int, lengths: list[int], is_named: bool) -> int | None:
    """Which column counts the walks. There is none if each row is one walk."""
    walk = table.headed(labels.WALK.match, but=place)
    if walk is not None:
        if not is_named and (gap := first_gap(table.numbers(walk))):
            raise table.declined(gap)
        return None
    count = table.headed(labels.COUNT.match, but=place)
    if count is not None and not _counts_the_rows(table, count):
        return count
    if is_named or len(set(lengths)) < len(lengths):
        return None
    if table.headed(labels.SHARE.match, but=place) is not None:
        raise table.declined(with_advice(tr(NO_COUNTS)))
    others = [i for i, name in enumerate(table.names) if name and i != place]
    if any(labels.SETTING.fullmatch(table.names[i]) or _counts_the_rows(table, i) for i in others):
        return None
    if len(lengths) >= NEVER_ALL_DIFFERENT and len(others) == 1:
        return others[0]
    if others and len(lengths) > 4 and rises(lengths):
        raise table.declined(with_advice(tr(WALKS_OR_GROUPS)))
    return None


def _counts_the_rows(table: Table, place: int) -> bool:
    """Whether a column goes up by one in each row, for longer than counts would by chance."""
    cells = [cells[place] for _, cells in table.rows]
    if len(cells) < 5 or not all(cell.isdecimal() for cell in cells):
        return False
    return rises(map(int, cells)) and not first_gap(map(int, cells))
