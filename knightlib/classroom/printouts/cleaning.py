"""Take out what means nothing in any layout: colours, odd characters and runs of spaces."""

import re
import unicodedata

LOOKALIKES = str.maketrans(
    dict.fromkeys("−–—‒‐─━═", "-")
    | dict.fromkeys("│┃║¦", "|")
    | dict.fromkeys("·•∙⋅", ".")
    | dict.fromkeys("“”‘’", '"')
    | dict.fromkeys("\u200b\u200e\u200f\x1a")
)
COLOUR = re.compile(r"\x1b\[[0-9;]*[a-zA-Z]")
NUMPY_NUMBER = re.compile(r"np\.\w+\((-?[0-9.]+)\)")
ONLY_WORDS = re.compile(r"(?m)^ *((?:[^\W\d]\w* *+)++)$")


def cleaned(text: str) -> str:
    r"""Wide gaps between headings become tabs, since one heading may be two words.

    >>> cleaned("Start  Squares reached\n  a1    np.int64(36)")
    'Start\tSquares reached\n a1 36'
    """
    text = ONLY_WORDS.sub(lambda line: re.sub("  +", "\t", line[1].rstrip()), COLOUR.sub("", text))
    text = unicodedata.normalize("NFKC", NUMPY_NUMBER.sub(r"\1", text)).translate(LOOKALIKES)
    return re.sub(r"[^\S\n\t]+", " ", text)
