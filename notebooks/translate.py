"""Update the catalogues: python notebooks/translate.py [the code of a new language, such as fr]

This collects the English from the package and the notebooks, merges it into each language's .po
files, and compiles those. An entry whose English has changed is marked fuzzy, and is not used.
"""

import sys
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from knightlib.course.contents import notebooks
from knightlib.course.editions.notebook_files import read_notebook
from knightlib.course.editions.phrases import phrases_in
from knightlib.support.translation import LOCALE

KEYWORDS = {"tr": None, "later": None, "tr_plural": (1, 2)}


def package_template() -> Catalog:
    template = Catalog()
    found = extract_from_dir(LOCALE.parent, keywords=KEYWORDS, comment_tags=["Translators:"])
    for file, _, text, comments, _ in found:
        template.add(text, locations=[(Path(file).as_posix(), None)], auto_comments=comments)
    return template


def notebook_template() -> Catalog:
    template = Catalog()
    sources = {path.name: path for path in notebooks() + notebooks(solved=True)}
    for name, path in sources.items():
        for cell in read_notebook(path).cells:
            for phrase in phrases_in(cell):
                template.add(phrase.text, context=phrase.line, locations=[(name, None)])
    return template


TEMPLATES = {"messages": package_template, "notebooks": notebook_template}


def read_catalogue(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def update(path: Path, template: Catalog) -> Catalog:
    if path.exists():
        catalogue = read_catalogue(path)
    else:
        code = path.parents[1].name
        catalogue = Catalog(code, header_comment="", project="knightlib", fuzzy=False)
        path.parent.mkdir(parents=True, exist_ok=True)
    catalogue.update(template, update_creation_date=False)
    for entry in catalogue:
        entry.flags.discard("python-format")  # Babel takes "95% interval" for a gap
    with path.open("wb") as file:
        write_po(file, catalogue, width=100, ignore_obsolete=True)
    with path.with_suffix(".mo").open("wb") as file:
        write_mo(file, catalogue)
    return catalogue


def unfinished(catalogue: Catalog) -> list[str]:
    """The English of each entry that is empty or fuzzy."""
    found = []
    for entry in catalogue:
        forms = entry.string if entry.pluralizable else [entry.string]
        if entry.id and (entry.fuzzy or not all(forms)):
            found.append(entry.id)
    return found


def main(new_codes: list[str]) -> None:
    codes = {path.parent.name for path in LOCALE.glob("*/LC_MESSAGES")}.union(new_codes)
    for domain, make_template in TEMPLATES.items():
        template = make_template()
        for code in sorted(codes):
            path = LOCALE / code / "LC_MESSAGES" / f"{domain}.po"
            left = unfinished(update(path, template))
            print(f"{path}: {len(left)} of {len(template)} entries are empty or fuzzy.")


if __name__ == "__main__":
    main(sys.argv[1:])
