"""Make many walks and tally how far they get."""

import random
from dataclasses import dataclass

import numpy as np

from knightlib import rules
from knightlib.board import BoardLike, OrderLike, SquareLike, as_board, as_order, order_name
from knightlib.dice import as_patience
from knightlib.experiments.fast_walks.batches import batches
from knightlib.experiments.fast_walks.engines import Array
from knightlib.experiments.obstacles import most_squares
from knightlib.experiments.tally import Tally
from knightlib.position import Rule, as_rule, endless_proof, follow, rule_name
from knightlib.rules import at_random
from knightlib.support.arguments import Seed, seed_number, whole_number
from knightlib.support.progress import progress
from knightlib.support.translation import tr, tr_plural
from knightlib.walks import Walk

MAX_WALKS = 10**10


def squares_reached(
    board: BoardLike = 8,
    start: SquareLike = (0, 0),
    *,
    walks: int = 1000,
    rule: Rule = at_random,
    order: OrderLike = "clockwise",
    patience: int | None = None,
    seed: Seed = None,
) -> Tally:
    """Tally the lengths of many walks.

    `kl.rules.at_random` runs on NumPy; any other rule runs in plain Python. With `patience`,
    a random walk may give up as `dice_walk` does.

    >>> squares_reached(3, walks=10)
    10 walks on 3×3 from (0, 0): mean 8.0 squares, best 8, full tours 0
    """
    board, rule, order, seed = as_board(board), as_rule(rule), as_order(order), seed_number(seed)
    start, walks = board.square(start), whole_number(walks, "walks", most=MAX_WALKS)
    if patience is not None:
        patience = as_patience(patience)
        if rule is not at_random:
            raise ValueError(
                tr(
                    "patience counts rolls of the dice, and the rule {rule} rolls none. "
                    "Leave out patience, or leave out rule.",
                    rule=rule_name(rule),
                )
            )

    counts = np.zeros((2, board.area), dtype=np.int64)
    with progress(walks, tr("walks")) as advance:
        if rule is at_random:
            for batch in batches(board, start, walks, seed, patience):
                count_in(counts, *batch.lengths())
                advance(batch.size)
        else:
            rng, choose = random.Random(seed), endless_proof(rule)
            for _ in range(walks):
                counts[0, len(list(follow(choose, board, start, order, rng))) - 1] += 1
                advance(1)
    return Tally(
        counts[0], counts[1], board, start, _recorded_name(rule), order_name(order), patience, seed
    )


@dataclass(frozen=True, repr=False)
class QuotaResult:
    """Whether the quota was `reached`, the best `walk`, and the `tally` of all the attempts."""

    quota: int
    walk: Walk
    tally: Tally

    @property
    def reached(self) -> bool:
        return len(self.walk) >= self.quota

    @property
    def attempts(self) -> int:
        return self.tally.walks

    @property
    def seed(self) -> int | None:
        return self.tally.seed

    def __repr__(self) -> str:
        if self.reached:
            return tr_plural(
                "Attempt {attempt:,} reached {count} square.",
                "Attempt {attempt:,} reached {count} squares.",
                len(self.walk),
                attempt=self.attempts,
            )
        return tr_plural(
            "{count:,} attempt did not reach {quota} squares. It reached {best}. "
            "Lower the quota, or raise max_attempts.",
            "None of {count:,} attempts reached {quota} squares. The best reached {best}. "
            "Lower the quota, or raise max_attempts.",
            self.attempts,
            quota=self.quota,
            best=len(self.walk),
        )


def walk_until(
    quota: int,
    *,
    board: BoardLike = 8,
    start: SquareLike = (0, 0),
    patience: int | None = None,
    max_attempts: int | None = None,
    seed: Seed = None,
) -> QuotaResult:
    """Make random walks until one reaches `quota` squares, or the attempts run out.

    `max_attempts` defaults to 30 million on 8×8, and to fewer on larger boards.

    >>> walk_until(25, board=5).walk.is_tour
    True
    """
    board, seed = as_board(board), seed_number(seed)
    start, quota = board.square(start), whole_number(quota, "quota")
    patience = None if patience is None else as_patience(patience)
    if max_attempts is None:
        max_attempts = 30_000_000 if board.area <= 64 else max(1000, 500_000_000 // board.area)
    max_attempts = whole_number(max_attempts, "max_attempts", most=MAX_WALKS)
    if quota > (most := most_squares(board, start)):
        # The proof is left out: finding it is the students' job in lesson 5.
        raise ValueError(
            tr(
                "No walk from {start} on {board} can reach {quota} squares, however long you wait. "
                "Ask for {most} or fewer.",
                start=start,
                board=board,
                quota=quota,
                most=most,
            )
        )

    counts = np.zeros((2, board.area), dtype=np.int64)
    longest = 0
    with progress(None, tr("attempts")) as advance:
        for batch in batches(board, start, max_attempts, seed, patience):
            lengths, gave_up = batch.lengths()
            used = int(np.argmax(lengths >= quota)) + 1 if lengths.max() >= quota else batch.size
            lengths = lengths[:used]
            count_in(counts, lengths, gave_up[:used])
            if lengths.max() > longest:
                longest, best_batch, best_walk = lengths.max(), batch, int(lengths.argmax())
            if longest >= quota:
                break
            advance(used)
    tally = Tally(counts[0], counts[1], board, start, "at_random", "clockwise", patience, seed)
    return QuotaResult(quota, Walk(board, best_batch.squares(best_walk)), tally)


def count_in(counts: Array, lengths: Array, gave_up: Array) -> None:
    """Add every walk to the first row of `counts`, and those that gave up to the second."""
    for row, some in zip(counts, (lengths, lengths[gave_up]), strict=True):
        found = np.bincount(some)[1:]
        row[: len(found)] += found


def _recorded_name(rule: Rule) -> str:
    """Tallies of the package's rules are pooled by name, so no other rule may pass for one."""
    name = rule_name(rule)
    return f"own {name}" if name in rules.__all__ and getattr(rules, name) is not rule else name
