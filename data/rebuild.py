"""Recompute the results that are too slow for class: python data/rebuild.py [FILE.csv ...]"""

import sys
from collections.abc import Callable, Iterable
from itertools import permutations
from pathlib import Path
from typing import Any

import pandas as pd
from tqdm import tqdm

import knightlib as kl
from knightlib.board import JUMPS
from knightlib.files.writing import write_file

SIZES = [5, 6, 7, 8, 9, 10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100, 125, 150, 200]
LIGHT_STARTS = [square for square in kl.Board(5).squares if kl.Board(5).is_light(square)]


def success_row(size: int) -> dict[str, Any]:
    """400 walks from a corner by Warnsdorff's rule with random ties."""
    rates = kl.success_rates([size], (0, 0), rule=kl.rules.random_ties, repeats=400, seed=size)
    return rates.round(4).reset_index().to_dict("records")[0]


def order_row(digits: str) -> dict[str, Any]:
    """Warnsdorff's failures on 5×5. Digit d stands for the d-th jump of the clockwise order."""
    reached = kl.start_map(5, order=[JUMPS[int(digit) - 1] for digit in digits], seed=0)
    return {"order": int(digits), "failures": sum(reached[s] < 25 for s in LIGHT_STARTS)}


def tour_row(seed: int) -> dict[str, Any]:
    """The first full tour among random walks from the corner of 8×8."""
    found = kl.walk_until(64, max_attempts=10**9, seed=seed)
    names = " ".join(map(found.walk.board.name, found.walk))
    return {"seed": seed, "attempts": found.attempts, "squares": names}


TABLES: dict[str, tuple[Callable[[Any], dict[str, Any]], Iterable[Any]]] = {
    "success_by_size.csv": (success_row, SIZES),
    "orders_5x5.csv": (order_row, ["".join(digits) for digits in permutations("12345678")]),
    "random_tours.csv": (tour_row, range(300)),
}

if __name__ == "__main__":
    for name in sys.argv[1:] or TABLES:
        make_row, cases = TABLES[name]
        table = pd.DataFrame([make_row(case) for case in tqdm(cases, name)])
        text = table.to_csv(index=False, lineterminator="\n")
        write_file(Path(__file__).with_name(name), text.encode(), replace=True)
