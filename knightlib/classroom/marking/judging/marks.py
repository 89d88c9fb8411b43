"""The automatic marks of a whole class."""

from dataclasses import replace

from knightlib.classroom.marking.judging.judge import judged
from knightlib.classroom.marking.judging.marksheet import Paper
from knightlib.classroom.marking.judging.questions import Scheme
from knightlib.classroom.marking.judging.rerun import STOPPED, rerun_all
from knightlib.classroom.marking.judging.writing import notes_on_copies
from knightlib.support.progress import progress


def run_again(papers: list[Paper], scheme: Scheme) -> list[Paper]:
    """The papers with what their notebooks do when they are run. A group's is run once."""
    if not scheme.exercises:
        return papers
    hand_ins = list(dict.fromkeys(paper.chosen for paper in papers if paper.chosen))
    notebooks = [hand_in.found for hand_in in hand_ins]
    results = rerun_all(notebooks, scheme.standard.own_checks(), scheme.exercises)
    ran = dict(zip(hand_ins, results, strict=True))
    return [replace(paper, ran=ran[paper.chosen]) if paper.chosen else paper for paper in papers]


def automatic_marks(papers: list[Paper], scheme: Scheme, was_run: bool) -> list[Paper]:
    marked = []
    with progress(len(papers), "students") as advance:
        for paper in map(Paper.copy, papers):
            paper.out_of = scheme.out_of
            if paper.chosen and scheme.exercises and was_run:
                _hold_unless_run(paper)
            marked.append(judged(paper, scheme) if paper.chosen else paper)
            advance(1)
    for question in scheme.questions:
        if question.kind == "writing":
            for paper, note in notes_on_copies(marked, question).items():
                paper.notes.append(note)
    return marked


def _hold_unless_run(paper: Paper) -> None:
    if paper.ran is None:
        paper.hold(
            "the class was marked with --run, and this notebook has not been run.",
            "Mark again with --run, or fill in Your total.",
        )
    elif STOPPED in paper.ran.values():
        paper.hold(f"its code was {STOPPED}.")
