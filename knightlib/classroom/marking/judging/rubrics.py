"""What a reader should look for in the homework's working and writing."""

from knightlib.support.translation import later

RUBRICS = {
    "mean-length": later("Their own board and start, and tens of thousands of walks."),
    "quota-share": later("A count of the walks that reach the quota or more, over all the walks."),
    "one-position": later("The formula, with two open moves and their own area."),
    "per-walk": later("Their own board, start and patience, by kl.abort_chance or many walks."),
    "start-and-walk": later(
        "The formula with their start's number of neighbours, then kl.abort_chance "
        "or many walks with their own board, start and patience."
    ),
    "length-histogram": later(
        "Their own board and start, and labels that say what each axis shows."
    ),
    "enough-walks": later(
        "One mark: a standard error well under the allowed error, or repeated runs that agree. "
        "One mark: the attempts are 1 over the share."
    ),
    "two-reasons": later(
        "One mark: a walk has many positions, and those with one move are far riskier. "
        "One mark: the sentence says per walk."
    ),
    "fixed-reach": later(
        "A rule that counts neighbours on the empty board, with order=work.order."
    ),
    "last-square": later("Warnsdorff's rule, with order=work.order."),
    "ties-met": later("A rule or a loop that counts the ties."),
    "tours-found": later("A sweep of every start, with order=work.order."),
    "rules-table": later("A loop over the row, and headings that say what each column holds."),
    "first-difference": later(
        "One mark: the right step. One mark: the fixed and the updated counts there."
    ),
    "greedy-promise": later(
        "One mark: it is quick and usually right. "
        "One mark: ties are arbitrary, and there is no guarantee even when every start works."
    ),
    "ruled-out": later("A count of the dark squares."),
    "rule-failed": later("A sweep of every start, with the failures filtered by colour."),
    "partners": later("Four symmetries on a rectangle, or eight on a square."),
    "repaired-tour": later("A mapping of their own, applied to a partner's tour."),
    "length-map": later("An array filled from every start, and labels that say what is shown."),
    "ending-proof": later(
        "One mark: colours alternate over an odd number of squares, so both ends are "
        "light. One mark: no jump joins two light squares."
    ),
    "why-repair-works": later(
        "One mark: a symmetry keeps jumps, and takes different squares to "
        "different squares. One mark: the move order is not symmetric."
    ),
    "piece-moves": later(
        "A function that makes all eight jumps, and drops holes and squares off the board."
    ),
    "piece-mean": later("A random walk of their own, and the standard error of its lengths."),
    "no-holes-mean": later("The same code, with no holes."),
    "width-plot": later("A loop over the widths, with a standard error for each mean."),
    "how-many-walks": later(
        "One mark: the error of a first run. One mark: four times the walks halves it, "
        "and their number follows from that."
    ),
    "holes-conclusion": later(
        "One mark: both means, with their errors. "
        "One mark: the gap is compared with the errors before it is called real."
    ),
}
