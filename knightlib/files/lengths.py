"""Walk lengths as another program prints them. One reading must account for every number."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise

from knightlib.board import Board
from knightlib.files.tables import read_rows
from knightlib.files.text import plain, quoted

NUMBER = re.compile(r"(?:(?<![\w-])-)?[0-9]+(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?")
# A count with its thousands set off, where the separator before it leaves no doubt.
THOUSANDS = re.compile(
    r'(?<=[0-9])(?:[:;\t ]+"?|, ?")[0-9]{1,3}(?:,[0-9]{3})+"?$'
    r'|(?<=[0-9])[,;\t]"?(?:[0-9]{1,3}(?: [0-9]{3})+|(?<=[;"])[0-9]{1,3}(?:\.[0-9]{3})+)"?$'
)
DATE_OR_TIME = re.compile(r"\b[0-9]{1,4}([-/.:])[0-9]{1,2}\1[0-9]{1,4}(?![0-9])")
PAIR = re.compile(r"(?<=[{(\[ ])([\"']?[0-9]+[\"']?[:=] ?[0-9]+|(?<=[(\[])[0-9]+, ?[0-9]+[)\]]), ?")
SHORTENED = re.compile(r"[^a-zA-Z]*?(?<!\.)\.{2,3}(?!\.)")
BAR = re.compile(r"[0-9][\W_]*?(?:[*#@%▀-◿]|([-=+|xX])\1)")
MISSING = re.compile(r"(?i)\W*(?:n/?an?|none|null|inf|#[A-Z/0]+[!?])\W*")
# What headings, settings and summaries call things, in English and Spanish.
LENGTH = re.compile(r"(?i)(?<![a-z])(?:squares|length|reached|visited|casillas|longitud)")
COUNT = re.compile(r"(?i)(?:number of )?(?:counts?|fre[qc]\w*|walks|tours|times|veces|cantidad)$")
WALK = re.compile(r"(?i)\b(?:walk|attempt|run|trial|try|game|intento|prueba|recorrido)\W*$")
SETTING = re.compile(r"(?i)(?:start[ _]?)?(?:row|col)|start|seed|semilla|inicio|fila")
PROMPT = re.compile(r"(?i)\b(?:enter|how many|introdu|ingres|cu[aá]nt)")
TOUR = re.compile(r"(?i)(?!.*(?:\bnot?\b|n't)).*\b(?:full|complet|found|success|solved)")
BATCH = re.compile(r"(?i)(?:batch|lote) ?[0-9]+|[0-9]+-[0-9]+")
NOT_A_NAME = re.compile(rf"{NUMBER.pattern}|\W{{2,}}")
SUMMARY = re.compile(
    r"(?i)\W*[0-9][0-9,. ]*(?:[x×] ?[0-9]|walks|runs|trials|attempts|intentos|recorridos)"
    r"|[^0-9]*\b(?:total|sum|mean|average|avg|med|prom|mod|std|best|mejor|worst|peor|longest|shortest"
    r"|m[aá]x|m[ií]n|seed|semilla|time|tiempo|board|tablero|size|start|dtype|name|walks|runs"
    r"|trials|attempts|tours|intentos|recorridos|lab|gro?up|exercise|ejercicio|pr[aá]ctica)"
    r"|\W*(?:number of )?(?:simul|itera|count|varian|range|elapsed|\w{3,}est\b|n ?[:=])"
    r"|.*(?:\bexit code|[0-9][x×][0-9]|\bel m[aá]s )"
    r"|(?-i:[A-Z]\w+,? [A-Z])[^0-9]+[0-9]{5}"  # a name and a student number
)
LAYOUTS = "Give a length on each line, a length and its count, or a column headed Squares."


def count_lengths(text: str, board: Board) -> Counter[int]:
    """How many walks had each length."""
    heading, lines = _data(list(map(_ungrouped, _narrowed(_lines(text), board))), board)
    rows = [[_whole(number, line) for number in NUMBER.findall(line)] for line in lines]
    columns, (before, between, *_) = list(zip(*rows, strict=False)), NUMBER.split(lines[0])
    label, *names = _cells(re.sub(r"(?i).*(lengths|:)$", "", heading))
    # Spaces alone may part the words of a title, so then only "Length Count" is a row of names.
    names = read_rows(heading + ",")[0][1:] + (names[:1] if LENGTH.search(label) else [])
    has_counts = any(map(COUNT.match, names))
    has_shares = "%" in lines[0] or any(re.match("(?i)%|p[eo]rcent", name) for name in names)
    if has_shares or (not columns[1:] and (has_counts or any(map(BAR.search, lines)))):
        raise ValueError(f"These lines have bars, percentages or gaps for counts. {LAYOUTS}")
    # Two numbers alone are two lengths, unless they are a dict's, a tuple's or a Series' pair.
    is_pair = ":" in between or before in ("[(", "[[") or "dtype:" in text or min(rows[0]) < 2
    if all(len(row) == 2 for row in rows) and (rows[1:] or has_counts or is_pair):
        if any(WALK.match(name) or (COUNT.match(label) and LENGTH.search(name)) for name in names):
            columns.reverse()  # "Squares,Walk" or "Count,Length"
        return _from_two_columns(columns[0], columns[1], before or label, between, board)
    # In a list, one mark parts all the numbers, and no row or column has a role of its own.
    marks = {gap.strip() for gap in NUMBER.split("\n".join(lines))[1:-1] if gap != "\n"}
    widest = max(map(len, rows))
    is_table = len(rows) > 1 and (
        widest == 2
        or (len(rows) > 4 and _rises(columns[0]))
        or (all(map(_rises, rows[::2])) and min(rows[1]) < 4)
        or min(map(max, columns)) <= min(board.rows, board.area / 5)
    )
    if widest > 1 and (len(marks) > 1 or _wording(lines[0]) or is_table):
        raise ValueError(f"Not every number in {quoted(lines[0])} is a length. {LAYOUTS}")
    lengths = Counter(number for row in rows for number in row)
    if lengths[1] == lengths[2] == lengths[3] == 1 or lengths[0] > 2:
        raise ValueError(f"This looks like the steps of one walk, or counts alone. {LAYOUTS}")
    return lengths


def _lines(text: str) -> list[str]:
    """Each pair in a dict or in a list of pairs gets a line, as does the title before a list."""
    # Wide gaps part a line of headings, since one may be two words: "Start  Squares reached".
    text = plain(
        re.sub(r"(?m)^ *((?:[^\W\d]\w* *+)++)$", lambda m: re.sub("  +", "\t", m[1]), text)
    )
    text = re.sub(
        r"(?:Counter|array)(?=\()|defaultdict\(<.*?>,|,\s*(?:shape=\([0-9]+,\)|dtype=\w+)", "", text
    )
    lines = []
    for line in map(str.strip, PAIR.sub(r"\1\n", text).replace("{", "\n{").split("\n")):
        if SHORTENED.match(line.rpartition(":")[2] if line[:1].isalpha() else line):
            raise ValueError(f"Walks were left out at the dots in {quoted(line)}. Print them all.")
        title, colon, rest = line.rpartition(":")
        is_titled = re.search(r"[^\W\d]", title) and NUMBER.findall(rest)[2:] and not _wording(rest)
        lines += [BATCH.sub("batch", title) + colon, rest.strip(" []")] if is_titled else [line]
    return [line for line in lines if re.search(r"\w", line) and not DATE_OR_TIME.search(line)]


def _narrowed(lines: list[str], board: Board) -> list[str]:
    """Cut a table whose heading names the lengths down to "Walk 1: 36", or else to "36: 250"."""
    for top, (heading, first) in enumerate(pairwise(lines), 1):
        if not LENGTH.search(heading) or any(map(NOT_A_NAME.fullmatch, names := _cells(heading))):
            continue
        row = _cells(first)
        names = [""] * (row[0] == "0" and len(names) < len(row)) + names  # pandas' own column
        length, count, walk = (
            [i for i, name in enumerate(names) if is_it(name)]
            for is_it in (LENGTH.search, COUNT.match, WALK.match)
        )
        is_list = all(cell.isdecimal() and 3 < int(cell) <= board.area for cell in row)
        has_start = re.fullmatch(r"\(\)|[a-z][0-9]+", row[0])
        has_setting = any(map(SETTING.fullmatch, names)) and set(",;\t") & set(heading) & set(first)
        is_table = has_start or has_setting or (len(row) > 2 and (walk or not is_list))
        if is_table and len(names) == len(row) > 1 and len(length) == 1:
            for i, cells in enumerate(map(_cells, lines[top:]), top):
                if len(cells) == len(row) and not SUMMARY.match(cells[0]):
                    lines[i] = f"Walk {cells[walk[0]] if walk else i - top}: {cells[length[0]]}"
                    if count and not walk:
                        lines[i] = f"{cells[length[0]]}: {cells[count[0]]}"
            return lines[top:]
    return lines


def _data(lines: list[str], board: Board) -> tuple[str, list[str]]:
    """The line above the data, and the data. No other line may be among them, or like them."""
    wordings = list(map(_wording, lines))
    times, weights = Counter(wordings), Counter[str]()
    for line, wording in zip(lines, wordings, strict=True):
        if times[wording] > 2 or not wording or re.fullmatch(r"(?i)walk \d+\W+\d+", line):
            weights[wording] += len(NUMBER.findall(line))
    if not weights.total():
        raise ValueError(f"There are no walk lengths here. {LAYOUTS}")
    usual = max(weights, key=lambda wording: (weights[wording], -len(wording)))
    places = [i for i, line in enumerate(lines) if wordings[i] == usual and NUMBER.search(line)]
    heading, row = lines[places[0] - 1] if places[0] else "", lines[places[0]]
    for i, line in ((i, line) for i, line in enumerate(lines) if wordings[i] != usual):
        if MISSING.fullmatch(line):
            raise ValueError(f"One walk has {quoted(line)} in place of its length.")
        is_result = i + 1 == places[-1] and SUMMARY.match(line)  # "The best was", then a number
        is_label = (line.endswith((":", "=")) or is_result) and line != heading
        # A rare "Full tour!" may stand in for a length, unless that length is beside it.
        is_rare, beside = times[wordings[i]] * 2 < len(places), " ".join(lines[i - 1 : i + 2])
        is_tour = is_rare and TOUR.match(line) and str(board.area) not in beside
        inside = places[0] < i < places[-1] and (is_label or is_tour or NUMBER.search(line))
        if inside or _is_like(line, row, i < places[0]):
            raise ValueError(f"The line {quoted(line)} is not like the others. {LAYOUTS}")
    is_answer = PROMPT.search(heading) and row == str(len(places) - 1) != "0"  # how many to run
    return heading, [lines[i] for i in (places[1:] if is_answer else places)]


def _is_like(line: str, row: str, is_above: bool) -> bool:
    """Whether a line begins or ends as a row does, and is neither a summary nor a title."""
    ours, theirs = NUMBER.split(line), NUMBER.split(row)
    is_distinctive = _wording(theirs[0]) or ": " in row
    if is_above and is_distinctive and "0".join(ours).endswith(" " + "0".join(theirs)):
        return True  # with piped input, the first row shares a line with the prompt
    if len(ours) < 2 or SUMMARY.match(line):
        return False
    mark = theirs[-2].strip()
    is_title = is_above and not mark and len(line.split()) > 3
    ends_alike = ours[-2].strip().endswith(mark) and not is_title
    return (ends_alike and ours[-1] == theirs[-1]) or _wording(ours[0]) == _wording(theirs[0])


def _from_two_columns(
    left: Sequence[int], right: Sequence[int], label: str, between: str, board: Board
) -> Counter[int]:
    if len(right) > 4 and list(right) == list(range(1, len(right) + 1)) and not _rises(left):
        left, right = right, left  # "36 squares in walk 1"
    # A tally that began at length 0 or 1 would have no walks of that length.
    if WALK.search(label) or (left[0] in (0, 1) and _rises(left) and right[0] > 0):
        for a, b in pairwise(sorted(left)):
            if b != a + 1:
                raise ValueError(f"Walk number {b} follows number {a}. Print every walk once.")
        if len(right) > 7 and _rises(right):
            raise ValueError(f"These rows may be single walks, or groups of them. {LAYOUTS}")
        return Counter(right)
    both_ways = dict(zip(left, right, strict=True)), dict(zip(right, left, strict=True))
    readings = [way for way in both_ways if len(way) == len(left)]
    if not readings or set(right) == {board.area}:  # as in "32 of 64"
        raise ValueError(f"These two columns are not each length with its count. {LAYOUTS}")
    # `sort | uniq -c` puts the count first. The lengths are the column that fits, and is in order.
    best = max(readings, key=lambda way: (max(way) <= board.area, between == " " and _rises(way)))
    return Counter(best)


def _wording(line: str) -> str:
    return re.sub(r"s\b|[\W\d_]|(?<=[0-9])e(?=\+)", "", line.lower())


def _cells(line: str) -> list[str]:
    line = re.sub(r"\([^()]*\)", "()", line).strip("| ")
    return read_rows(line)[0] if re.search("[,;|\t]", line) else line.split(" ")


def _rises(numbers: Iterable[int]) -> bool:
    return all(a < b for a, b in pairwise(numbers))


def _ungrouped(line: str) -> str:
    return THOUSANDS.sub(lambda count: re.sub('"|(?<=[0-9])[,. ]', "", count[0]), line)


def _whole(number: str, line: str) -> int:
    # 1.000 is refused too: it is one in some countries and a thousand in others.
    if len(number) > 30 or not float(number).is_integer() or re.search(r"\.000$", number):
        raise ValueError(f"The line {quoted(line)} holds {number[:30]}, not a plain whole number.")
    return int(float(number))
