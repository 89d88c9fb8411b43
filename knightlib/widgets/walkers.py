"""Make walks for a widget with a student's own code, which may fail or never end."""

import random
from collections.abc import Callable, Iterable
from typing import TypeAlias

from knightlib.board import JUMPS, Board, Order, Square, SquareLike
from knightlib.experiments.obstacles import NoTour
from knightlib.position import Rule, endless_proof, follow, rule_name
from knightlib.scenes import Scene
from knightlib.support.deadline import limited
from knightlib.support.mistakes import MISTAKES, explain
from knightlib.support.progress import progress
from knightlib.support.translation import tr
from knightlib.walks import IllegalWalk, Walk

Solver: TypeAlias = Callable[[Board, Square], Iterable[SquareLike]]


class Mistake(ValueError):
    """A student's code failed. The `scene` is the walk so far."""

    def __init__(self, message: str, scene: Scene) -> None:
        super().__init__(message)
        self.scene = scene


class Walker:
    """Walks by a `rule` and its `order`, or by a `solver`. `used_chance` is of the last walk."""

    def __init__(self, rule: Rule, order: Order = JUMPS, solver: Solver | None = None) -> None:
        if solver is not None and not callable(solver):
            raise TypeError(
                tr(
                    "solver must be a function of a board and a start, not {solver!r}.",
                    solver=solver,
                )
            )
        self.rule, self.order, self.solver = endless_proof(rule), order, solver
        self.used_chance = False

    def squares(self, board: Board, start: Square, seed: int) -> list[Square]:
        """One walk. The seed repeats it even if the code draws from the `random` module."""
        lessons_own, rng = random.getstate(), random.Random(seed)
        before = rng.getstate()
        random.setstate(before)
        try:
            if self.solver:
                return _solve(self.solver, board, start)
            return self._follow(board, start, rng)
        finally:
            self.used_chance = not before == rng.getstate() == random.getstate()
            random.setstate(lessons_own)

    def _follow(self, board: Board, start: Square, rng: random.Random) -> list[Square]:
        path: list[Square] = []
        try:
            with progress(board.area, tr("squares")) as advance:
                for square in follow(self.rule, board, start, self.order, rng):
                    path.append(square)
                    advance(1)
        except MISTAKES as error:
            status = tr(
                "{rule} failed at step {step}, on {square}.",
                rule=rule_name(self.rule),
                step=len(path),
                square=path[-1],
            )
            raise Mistake(f"{status}\n{explain(error)}", Scene(board, path, status)) from None
        return path


def _solve(solver: Solver, board: Board, start: Square) -> list[Square]:
    try:
        return list(limited(lambda: Walk(board, solver(board, start)), times=4))
    except NoTour:
        raise
    except IllegalWalk as error:
        raise Mistake(str(error), error.scene()) from None
    except MISTAKES as error:
        raise Mistake(explain(error), Scene(board, [start], tr("No walk to show."))) from None
