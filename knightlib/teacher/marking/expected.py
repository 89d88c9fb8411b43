"""A homework's answers in words, for the marker and for the feedback."""

from typing import Any

from knightlib.exercises.homework import Homework, as_written
from knightlib.rules import fixed_table, warnsdorff
from knightlib.walks import Walk, walk


def expected_answer(work: Homework, id: str) -> str:
    """For a written question, it is the facts that depend on the student's settings."""
    if id in FACTS and FACTS[id][0] in work.questions:
        return FACTS[id][1](work)
    if id not in work.questions:
        return ""
    question = work.questions[id]
    answer = question.solve()
    if isinstance(answer, Walk):
        return f"Any tour that starts on {answer.squares[0]}."
    leeway = f", within {question.tolerance:.0%}" if question.tolerance else ""
    if isinstance(answer, list):
        return f"[{', '.join(map(as_written, answer))}]{leeway}"
    return in_words(answer) + leeway


def in_words(answer: Any) -> str:
    """A value, or the record of a plot or a table."""
    if not isinstance(answer, dict):
        return as_written(answer)
    try:
        return _table(answer["table"]) if "table" in answer else _plot(answer["plot"])
    except (LookupError, TypeError, ValueError, AttributeError):  # a dict of the student's own
        return repr(answer)[:2000]


def _table(columns: dict[object, list[object]]) -> str:
    return "\n".join(f"{name}: {', '.join(map(str, cells))}" for name, cells in columns.items())


def _plot(drawn: dict[str, Any]) -> str:
    if cells := drawn.get("cells"):
        values = [value for row in cells for value in row]
        return (
            f"A map of {len(cells)} rows and {len(cells[0])} columns. Its values go from "
            f"{min(values):g} to {max(values):g}, and {values.count(max(values))} are the highest."
        )
    bars = [(left, height) for left, _, height in drawn.get("bars", []) if height]
    if not bars:
        return "A plot with no bars."
    middle = sum(left * height for left, height in bars) / sum(height for _, height in bars)
    return f"A histogram with a mean of about {middle:.0f}."


def _answer(work: Homework, id: str) -> Any:
    return work.questions[id].solve()


def _first_difference(work: Homework) -> str:
    board, start, order = (work.settings[name] for name in ("board", "start", "order"))
    fixed = walk(board, start, rule=fixed_table, order=order).squares
    updated = walk(board, start, rule=warnsdorff, order=order).squares
    places = [n for n, pair in enumerate(zip(fixed, updated, strict=False)) if pair[0] != pair[1]]
    if not places:
        return "The two walks are the same all the way."
    so_far = list(fixed[: places[0]])
    lines = [f"Square number {len(so_far) + 1}, which is jump {len(so_far)}, from {so_far[-1]}."]
    for name, path in ("The fixed table", fixed), ("Warnsdorff", updated):
        square = path[places[0]]
        onward = len(Walk(board, [*so_far, square]).open_moves)
        lines.append(
            f"{name} takes {square}: fixed {len(board.neighbours(square))}, updated {onward}."
        )
    return "\n".join(lines)


def _enough_walks(work: Homework) -> str:
    return f"About {1 / _answer(work, 'quota-share'):.2f} attempts."


def _two_reasons(work: Homework) -> str:
    per_walk, position = _answer(work, "per-walk"), _answer(work, "one-position")
    return f"{per_walk:.3g} per walk, against {position:.3g} at a position with two open moves."


def _greedy_promise(work: Homework) -> str:
    ties, tours = _answer(work, "ties-met"), _answer(work, "tours-found")
    return f"{ties} ties in their walk. Tours from {tours} of {work.settings['board'].area} starts."


def _ending_proof(work: Homework) -> str:
    dark = _answer(work, "ruled-out")
    return f"Their board has {dark + 1} light squares and {dark} dark ones."


def _why_repair_works(work: Homework) -> str:
    return f"The symmetries take their start to {as_written(_answer(work, 'partners'))}."


FACTS = {  # each written question, with a question that its homework has
    "enough-walks": ("quota-share", _enough_walks),
    "two-reasons": ("per-walk", _two_reasons),
    "first-difference": ("fixed-reach", _first_difference),
    "greedy-promise": ("ties-met", _greedy_promise),
    "ending-proof": ("ruled-out", _ending_proof),
    "why-repair-works": ("partners", _why_repair_works),
}
