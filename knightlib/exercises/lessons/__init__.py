"""A file of checks for each lesson, named after it."""

# A lesson tells kl.report which exercises it has. Notebooks of format 1 don't, and had these.
FIRST_EDITION = {
    "01-the-knight": "knight-moves legal-move tour-checker",
    "02-random-walk": "open-moves random-walk quota-loop share-reaching",
    "03-fifteen-in-a-thousand": "gave-up all-miss whole-walk patience-needed",
    "04-warnsdorff": "own-rule onward-count tie-break bug-hunt",
    "05-parity": "start-pattern colour-count colour-steps failed-or-impossible",
    "06-symmetry": "quarter-turn symmetric-squares repair",
    "07-graphs-and-guarantees": "untangled-tour cut-off euler-repair count-edges",
    "08-counting-tours": "count-by-symmetry walk-chance standard-error",
}
