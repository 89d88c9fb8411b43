"""What headings and labels call things, in English and Spanish.

A layout obeys what a text says about its own numbers. The chooser never looks at these.
"""

import re

LENGTH = re.compile(r"(?i)(?<![a-z])(?:squares|length|reached|visited|casillas|longitud)")
# These count something like a length, though it may be one less.
LENGTH_OR_MOVES = re.compile(rf"{LENGTH.pattern}|\b(?:moves|steps|pasos|movimientos|len|size|n)\b")
COUNT = re.compile(
    r"(?i)(?:(?:number|no\.?|num|n|#)[ _](?:of )?)?"
    r"(?:counts?|fre[qc]\w*|walks|tours|times|runs|trials|attempts|games|cases|occurrences"
    r"|n|num|number|amount|total|tally|histogram|distribution|how many"
    r"|veces|cantidad|n[uú]mero|casos|recorridos|paseos|intentos)$"
)
SHARE = re.compile(r"(?i)%|p[eo]rcent")
WALK = re.compile(r"(?i)\b(?:walk|attempt|run|trial|try|game|intento|prueba|recorrido|paseo)\W*$")
SETTING = re.compile(r"(?i)(?:start[ _]?)?(?:row|col)|start|seed|semilla|inicio|fila")
PROMPT = re.compile(r"(?i)\b(?:enter|how many|introdu|ingres|cu[aá]nt)|\?")
NAMED_SETTING = re.compile(
    r"(?i)(?:(?:random|seed|semilla|board|size|tablero|start|inicio) ?)+[:=]"
)
START = r"\b(?:start|begin|initial|placed|inici|empie[zc]|comien[zc]|row and col|fila y col)\w*"
END = r"\b(?:end|last|done|fin|stuck|stop|[uú]ltim|termin|atasc)\w*"
_TITLE = r"\b(?:path|tour|walk|route|moves|solution|recorrido|camino|ruta|from|desde)"
_SMALL_WORD = r"square|position|move(?: [0-9]+)?|casilla|at|on|from|en|row|fila|x"
_THEN_A_SQUARE = rf"(?:[\s:=?]+(?:{_SMALL_WORD}))*[\s:=?]*$"
# These come straight before a square, so "Start, such as a1" is neither.
FIRST_STEP = re.compile(rf"(?i)(?:{START}|{_TITLE}){_THEN_A_SQUARE}")
LAST_STEP = re.compile(rf"(?i)(?:{END}|\band|\by){_THEN_A_SQUARE}")
TOUR = re.compile(r"(?i)(?!.*(?:\bnot?\b|n't)).*\b(?:full|complet|found|success|solved)")
BATCH = re.compile(r"(?i)(?:batch|lote) ?[0-9]+|[0-9]+-[0-9]+")
MISSING = re.compile(r"(?i)\W*(?:n/?an?|none|null|inf|#[A-Z/0]+[!?])\W*")
SUMMARY = re.compile(
    r"(?i)\W*[0-9][0-9,. ]*(?:[x×] ?[0-9]|walks|runs|trials|attempts|intentos|recorridos|paseos)"
    r"|[^0-9]*\b(?:total|sum|mean|average|avg|med|prom|mod|std|best|mejor|worst|peor|longest|shortest"
    r"|m[aá]x|m[ií]n|seed|semilla|time|tiempo|board|tablero|size|start|dtype|name|walks|runs"
    r"|trials|attempts|tours|intentos|recorridos|paseos|lab|gro?up|exercise|ejercicio|pr[aá]ctica)"
    r"|\W*(?:number of )?(?:simul|itera|count|varian|range|elapsed|\w{3,}est\b|n ?[:=])"
    r"|.*(?:\bexit code|[0-9][x×][0-9]|\bel m[aá]s )"
    r"|(?-i:[A-Z]\w+,? [A-Z])[^0-9]+[0-9]{5}"  # a name and a student number
)
