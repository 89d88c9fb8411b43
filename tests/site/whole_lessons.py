"""Run every notebook in a built site: python -m tests.site.whole_lessons FOLDER

Nothing is stood in for, so this needs the network or a site with a full Pyodide. The solved
lessons run too, from the browser's own storage, since some cells wait for a right answer.
"""

import json
import re
import sys
from pathlib import Path

from knightlib.course.contents import notebooks
from tests.browser.lab import chromium, new_page
from tests.site.visiting import Visit, hosting

BROKEN = re.compile("Not checked|Error displaying widget|model not found")


def faults_in(visit):
    """Run All as a student does, and look at what the notebook then shows."""
    page = visit.run_all(may_fail=True).page
    for cell in page.locator(".jp-CodeCell").all():
        cell.scroll_into_view_if_needed()
        cell.locator(".jp-InputPrompt").wait_for()
        for output in cell.locator(".jp-OutputArea-output").all():
            output.filter(has_text="Loading widget").wait_for(state="hidden")
    errors = page.locator(".kl-error, [data-mime-type='application/vnd.jupyter.stderr']")
    broken = page.locator(".jp-OutputArea").get_by_text(BROKEN)
    return errors.all_inner_texts() + broken.all_inner_texts()


def main(folder):
    work = dict.fromkeys(sorted(path.name for path in folder.glob("files/*.ipynb")))
    work |= {f"solved-{p.name}": json.loads(p.read_bytes()) for p in notebooks(solved=True)}
    failed = False
    with hosting(folder) as address, chromium(offline=False) as browser:
        visit = Visit(new_page(browser), address, stand_ins=False)
        for name, notebook in work.items():
            faults = faults_in(visit.open(name, notebook))
            print(name, *faults or ["ran"], sep="\n  ", flush=True)
            failed = failed or bool(faults)
    return failed


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
