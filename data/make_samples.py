"""Write the workbench's sample boards and tallies: `python data/make_samples.py`."""

import sys
from pathlib import Path

import knightlib as kl
from knightlib.board import JUMPS, Square
from knightlib.files.tallies import save_tally
from knightlib.files.writing import write_file
from knightlib.position import Position


def boards() -> dict[str, str]:
    """Five walks, each printed in another way. The fourth has a fault."""
    tour = kl.walk(8, "a8", rule=kl.rules.warnsdorff)
    stuck = kl.walk(8, "a8", seed=2)
    named = kl.walk(8, "b1", rule=kl.rules.warnsdorff)
    small = kl.walk(5, (0, 0), rule=kl.rules.warnsdorff)
    swapped = kl.walk(8, "d4", rule=kl.rules.warnsdorff).grid()
    forty, fifty = swapped == 40, swapped == 50
    swapped[forty], swapped[fifty] = 50, 40
    zeros = "\n".join("\t".join(map(str, row)) for row in stuck.grid())
    return {
        "student-01.txt": str(tour),
        "student-02.txt": f"The knight visited {len(stuck)} squares.\n\n{zeros}",
        "student-03.txt": " -> ".join(named.board.name(square) for square in named),
        "student-04.csv": "\n".join(",".join(map(str, row)) for row in swapped),
        "student-05.txt": str((small.grid() - 1).tolist()),
    }


def next_open_move(position: Position) -> Square:
    """A common slip: pick one of the eight jumps, and if it is blocked try the next one."""
    row, col = position.square
    pick = position.rng.randrange(len(JUMPS))
    landings = ((row + down, col + right) for down, right in JUMPS[pick:] + JUMPS[:pick])
    return next(square for square in landings if square in position.moves)


def write_samples(folder: Path) -> None:
    for name in "boards", "tallies":
        (folder / name).mkdir(parents=True, exist_ok=True)
    for name, text in boards().items():
        write_file(folder / "boards" / name, f"{text}\n".encode(), replace=True)
    saved = {
        "student-01.csv": kl.squares_reached(seed=101),
        "student-02.csv": kl.squares_reached(seed=202),
        "student-03.csv": kl.squares_reached(seed=101),  # a repeated seed
        "student-04.csv": kl.squares_reached(patience=100, seed=404),  # other settings
    }
    for name, tally in saved.items():
        save_tally(tally, folder / "tallies" / name, replace=True)
    biased = [len(kl.walk(rule=next_open_move, seed=seed)) for seed in range(1000)]
    lines = [" ".join(map(str, biased[i : i + 20])) for i in range(0, len(biased), 20)]
    write_file(folder / "tallies/student-05.txt", "\n".join([*lines, ""]).encode(), replace=True)


if __name__ == "__main__":
    write_samples(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent / "samples")
