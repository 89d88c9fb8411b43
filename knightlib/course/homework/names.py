"""One spelling for all the ways that a student may type their name."""

import unicodedata

# Letters whose stroke or joint is no accent to Unicode.
STROKES = str.maketrans(
    dict(zip("łøđðħı", "loddhi", strict=True)) | {"æ": "ae", "œ": "oe", "þ": "th"}
)


def plain_name(student: str) -> str:
    """A name without its case, accents, punctuation or word order.

    >>> plain_name("Caballo, Ñu") == plain_name("nu  caballo")
    True
    """
    letters = unicodedata.normalize("NFKD", student.casefold())
    kept = (c if c.isalnum() else " " for c in letters if not unicodedata.combining(c))
    return " ".join(sorted("".join(kept).split()))


def latin_name(student: str) -> str:
    """The plain name, with fewer letters still. Settings without a term must not use it.

    >>> latin_name("Łukasz Søby")
    'lukasz soby'
    """
    return plain_name(plain_name(student).translate(STROKES))


def is_spelt(name: str, run_together: str) -> bool:
    """Whether a name's words, in any order, make up the other.

    >>> is_spelt("Sample O'Rook", "orooksample")
    True
    """
    words, letters = latin_name(name).split(), latin_name(run_together).replace(" ", "")
    is_anagram = bool(words) and sorted("".join(words)) == sorted(letters)
    return is_anagram and all(word in letters for word in words)
