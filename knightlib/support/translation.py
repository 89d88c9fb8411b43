"""The language that students read. English is in the code, and the others are in locale/."""

import gettext
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from string import Formatter

ENGLISH = "en"
LOCALE = Path(__file__).parents[1] / "locale"

_language = ENGLISH
_noted: dict[str, str] | None = None


def language(code: str) -> None:
    """Show every check, widget, plot and error in this language from now on: "en" or "es"."""
    global _language
    if code != ENGLISH and code not in languages():
        raise ValueError(
            tr(
                "There is no language {code!r}. Choose from {codes}.",
                code=code,
                codes=", ".join(map(repr, languages())),
            )
        )
    _language = code


def current_language() -> str:
    return _language


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Use another language for a while, such as for one student's feedback."""
    before = _language
    language(code)
    try:
        yield
    finally:
        language(before)


@cache
def languages() -> list[str]:
    compiled = LOCALE.glob("*/LC_MESSAGES/messages.mo")
    return [ENGLISH, *sorted(path.parents[1].name for path in compiled)]


@cache
def catalogue(code: str, domain: str = "messages") -> gettext.NullTranslations:
    if code == ENGLISH:
        return gettext.NullTranslations()
    return gettext.translation(domain, LOCALE, [code])


def tr(text: str, /, **values: object) -> str:
    """Translate a text, then put the `values` in its gaps as `str.format` does.

    >>> tr("It has {area:,} squares.", area=2500)
    'It has 2,500 squares.'
    """
    if not text:  # gettext keeps a catalogue's own header under the empty text
        return text
    translated = catalogue(_language).gettext(text)
    shown = _filled(translated, values) if values else translated
    if _noted is not None:
        _noted[shown] = text
    return shown


@contextmanager
def noting_texts() -> Iterator[dict[str, str]]:
    """Yields each text that `tr` makes inside, with the English that it was made from."""
    global _noted
    before, _noted = _noted, {}
    try:
        yield _noted
    finally:
        _noted = before


def tr_plural(one: str, many: str, count: int, /, **values: object) -> str:
    """The same, in the form that suits `count`. The text may have a gap called count.

    >>> tr_plural("{count} walk", "{count} walks", 3)
    '3 walks'
    """
    return _filled(catalogue(_language).ngettext(one, many, count), {"count": count} | values)


def later(text: str) -> str:
    """Mark a text that is made before the language is known. Give it to `tr` when it is shown."""
    return text


def grouped(number: float, form: str = ",") -> str:
    """A number with its thousands set apart. In many languages 1,000 would mean one."""
    # Translators: write this number as your readers do. Decimals keep Python's point.
    separator = tr("1,000").removeprefix("1").removesuffix("000")
    return format(number, form).replace(",", separator)


def wordings(text: str) -> set[str]:
    """A text in every language, for code that must recognise it whoever wrote it."""
    return {catalogue(code).gettext(text) for code in languages()}


class _Filler(Formatter):
    def format_field(self, value: float, form: str) -> str:
        return grouped(value, form) if "," in form else format(value, form)


def _filled(text: str, values: dict[str, object]) -> str:
    if _language == ENGLISH:
        return text.format_map(values)  # several times quicker
    return _Filler().vformat(text, (), values)
