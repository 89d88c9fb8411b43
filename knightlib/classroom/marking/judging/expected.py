"""A homework's answers in words, for the marker and for the feedback."""

from typing import Any

from knightlib.course.homework.estimates import PRECISION
from knightlib.course.homework.work import Homework, as_written
from knightlib.rules import fixed_table, warnsdorff
from knightlib.support.translation import later, tr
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
        return tr("Any tour that starts on {start}.", start=answer.squares[0])
    is_list = isinstance(answer, list)
    text = f"[{', '.join(map(as_written, answer))}]" if is_list else in_words(answer)
    if question.leeway:
        return f"{text} ({tr(question.leeway)})"
    if question.tolerance:
        return tr("{answer}, within {share:.0%}", answer=text, share=question.tolerance)
    return text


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
        return tr(
            "A map of {rows} rows and {cols} columns. Its values go from "
            "{lowest:g} to {highest:g}, and {count} are the highest.",
            rows=len(cells),
            cols=len(cells[0]),
            lowest=min(values),
            highest=max(values),
            count=values.count(max(values)),
        )
    if drawn.get("error_bars"):
        points = (f"{x:g}: {(low + high) / 2:.1f}" for x, low, high in drawn["error_bars"])
        return tr("Means with error bars, at {points}.", points="; ".join(points))
    bars = [(left, height) for left, _, height in drawn.get("bars", []) if height]
    if not bars:
        return tr("A plot with no bars.")
    middle = sum(left * height for left, height in bars) / sum(height for _, height in bars)
    return tr("A histogram with a mean of about {mean:.0f}.", mean=middle)


def _answer(work: Homework, id: str) -> Any:
    return work.questions[id].solve()


def _first_difference(work: Homework) -> str:
    board, start, order = (work.settings[name] for name in ("board", "start", "order"))
    fixed = walk(board, start, rule=fixed_table, order=order).squares
    updated = walk(board, start, rule=warnsdorff, order=order).squares
    places = [n for n, pair in enumerate(zip(fixed, updated, strict=False)) if pair[0] != pair[1]]
    if not places:
        return tr("The two walks are the same all the way.")
    so_far = list(fixed[: places[0]])
    where = later("Square number {step}, which is jump {jump}, from {square}.")
    lines = [tr(where, step=len(so_far) + 1, jump=len(so_far), square=so_far[-1])]
    choices = {
        later("The fixed table takes {square}: fixed {fixed}, updated {onward}."): fixed,
        later("Warnsdorff takes {square}: fixed {fixed}, updated {onward}."): updated,
    }
    for sentence, path in choices.items():
        square = path[places[0]]
        neighbours, onward = board.neighbours(square), Walk(board, [*so_far, square]).open_moves
        lines.append(tr(sentence, square=square, fixed=len(neighbours), onward=len(onward)))
    return "\n".join(lines)


def _enough_walks(work: Homework) -> str:
    return tr("About {attempts:.2f} attempts.", attempts=1 / _answer(work, "quota-share"))


def _two_reasons(work: Homework) -> str:
    per_walk, position = _answer(work, "per-walk"), _answer(work, "one-position")
    return tr(
        "{per_walk:.3g} per walk, against {position:.3g} at a position with two open moves.",
        per_walk=per_walk,
        position=position,
    )


def _greedy_promise(work: Homework) -> str:
    ties, tours = _answer(work, "ties-met"), _answer(work, "tours-found")
    return tr(
        "{ties} ties in their walk. Tours from {tours} of {area} starts.",
        ties=ties,
        tours=tours,
        area=work.settings["board"].area,
    )


def _ending_proof(work: Homework) -> str:
    dark = _answer(work, "ruled-out")
    return tr(
        "Their board has {light} light squares and {dark} dark ones.", light=dark + 1, dark=dark
    )


def _why_repair_works(work: Homework) -> str:
    squares = as_written(_answer(work, "partners"))
    return tr("The symmetries take their start to {squares}.", squares=squares)


def _holes_conclusion(work: Homework) -> str:
    with_holes, without = (_answer(work, id)[0] for id in ("piece-mean", "no-holes-mean"))
    return tr(
        "The mean is {with_holes:.1f} with the holes, and {without:.1f} without them.",
        with_holes=with_holes,
        without=without,
    )


def _how_many_walks(work: Homework) -> str:
    _, error, walks = _answer(work, "piece-mean")
    return tr("About {walks:,.0f} walks.", walks=round(walks * (error / PRECISION) ** 2, -2))


FACTS = {  # each written question, with a question that its homework has
    "enough-walks": ("quota-share", _enough_walks),
    "two-reasons": ("per-walk", _two_reasons),
    "first-difference": ("fixed-reach", _first_difference),
    "greedy-promise": ("ties-met", _greedy_promise),
    "ending-proof": ("ruled-out", _ending_proof),
    "why-repair-works": ("partners", _why_repair_works),
    "how-many-walks": ("piece-mean", _how_many_walks),
    "holes-conclusion": ("piece-mean", _holes_conclusion),
}
