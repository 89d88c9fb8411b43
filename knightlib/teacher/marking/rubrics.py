"""What a reader should look for in the homework's working and writing."""

RUBRICS = {
    "mean-length": "Their own board and start, and tens of thousands of walks.",
    "quota-share": "A count of the walks that reach the quota or more, over all the walks.",
    "one-position": "The formula, with two open moves and their own area.",
    "per-walk": "Their own board, start and patience, by kl.abort_chance or many walks.",
    "start-and-walk": "The formula with their start's number of neighbours, then kl.abort_chance "
    "or many walks with their own board, start and patience.",
    "length-histogram": "Their own board and start, and labels that say what each axis shows.",
    "enough-walks": "One mark: repeated runs, or an interval, agree. "
    "One mark: the attempts are 1 over the share.",
    "two-reasons": "One mark: a walk has many positions, and those with one move are far riskier. "
    "One mark: the sentence says per walk.",
    "fixed-reach": "A rule that counts neighbours on the empty board, with order=work.order.",
    "last-square": "Warnsdorff's rule, with order=work.order.",
    "ties-met": "A rule or a loop that counts the ties.",
    "tours-found": "A sweep of every start, with order=work.order.",
    "rules-table": "A loop over the row, and headings that say what each column holds.",
    "first-difference": "One mark: the right step. "
    "One mark: the fixed and the updated counts there.",
    "greedy-promise": "One mark: it is quick and usually right. "
    "One mark: ties are arbitrary, and there is no guarantee even when every start works.",
    "ruled-out": "A count of the dark squares.",
    "rule-failed": "A sweep of every start, with the failures filtered by colour.",
    "partners": "Four symmetries on a rectangle, or eight on a square.",
    "repaired-tour": "A mapping of their own, applied to a partner's tour.",
    "length-map": "An array filled from every start, and labels that say what is shown.",
    "ending-proof": "One mark: colours alternate over an odd number of squares, so both ends are "
    "light. One mark: no jump joins two light squares.",
    "why-repair-works": "One mark: a symmetry keeps jumps, and takes different squares to "
    "different squares. One mark: the move order is not symmetric.",
}
