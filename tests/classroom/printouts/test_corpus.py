"""Each file in corpus/ has its truth in the JSON file that is named after its folder."""

import json
from pathlib import Path

import pytest

import knightlib as kl

CORPUS = Path(__file__).with_name("corpus")


def truths(kind):
    return json.loads((CORPUS / f"{kind}.json").read_text("utf-8"))


WALKS, LENGTHS = truths("walks"), truths("lengths")


def test_every_file_has_its_truth():
    assert {path.name for path in (CORPUS / "walks").iterdir()} == WALKS.keys()
    assert {path.name for path in (CORPUS / "lengths").iterdir()} == LENGTHS.keys()


@pytest.mark.parametrize("name", WALKS)
def test_walks(name):
    truth = WALKS[name]

    def read():
        return kl.read_walk(CORPUS / "walks" / name, **truth.get("options", {}))

    if "refused" in truth:
        with pytest.raises(kl.UnreadableWalk, match=truth["refused"]):
            read()
    elif "fault" in truth:
        with pytest.raises(kl.IllegalWalk, match=f"(?i)^{truth['fault']}") as caught:
            read()
        assert list(map(list, caught.value.culprits)) == truth["culprits"]
        assert str(caught.value.board) in caught.value.assumed[0]
    else:
        assert read() == kl.Walk(tuple(truth["board"]), truth["walk"].split())


@pytest.mark.parametrize("name", LENGTHS)
def test_lengths(name):
    truth = LENGTHS[name]

    def read():
        return kl.read_tally(CORPUS / "lengths" / name, **truth.get("options", {}))

    if "refused" in truth:
        with pytest.raises(ValueError, match=truth["refused"]):
            read()
    else:
        assert sorted(read().lengths) == truth["lengths"]
