"""The language changes what is said about a text, and never how it is read."""

from functools import partial
from traceback import extract_tb

import pytest

import knightlib as kl
from knightlib.support.translation import speaking
from tests.classroom.printouts.test_corpus import CORPUS, LENGTHS, WALKS


def reading_and_remarks(read):
    try:
        found = read()
    except kl.IllegalWalk as error:
        return (error.fault, error.board, error.squares, error.culprits), [
            str(error),
            *error.assumed,
        ]
    except ValueError as error:
        # A refusal is known by the lines of code that raised it.
        frames = extract_tb((error.__context__ or error).__traceback__)
        places = [(frame.filename, frame.lineno) for frame in frames]
        return (type(error), places), [str(error), *getattr(error, "__notes__", [])]
    return found if isinstance(found, kl.Walk) else found.count_array.tolist(), found.assumed


@pytest.mark.parametrize(
    ("reader", "folder", "truths"),
    [(kl.read_walk, "walks", WALKS), (kl.read_tally, "lengths", LENGTHS)],
    ids=["walks", "lengths"],
)
def test_the_corpus_is_read_alike_in_spanish(reader, folder, truths):
    for name, truth in truths.items():
        read = partial(reader, CORPUS / folder / name, **truth.get("options", {}))
        english, english_remarks = reading_and_remarks(read)
        with speaking("es"):
            spanish, spanish_remarks = reading_and_remarks(read)
        assert spanish == english, name
        assert len(spanish_remarks) == len(english_remarks), name
        assert set(spanish_remarks).isdisjoint(english_remarks), name


def test_a_class_is_pooled_alike_in_spanish():
    folder = kl.data_path("samples/tallies")
    english = kl.pool(folder)
    with speaking("es"):
        spanish = kl.pool(folder)
    assert spanish.table["counted"].equals(english.table["counted"])
    assert [each.walks for each in spanish.tallies] == [each.walks for each in english.tallies]


def test_a_saved_tally_is_the_same_file_in_spanish(tmp_path):
    tally = kl.squares_reached(5, walks=2000, patience=20, seed=1)
    kl.save_tally(tally, tmp_path / "en.csv")
    with speaking("es"):
        kl.save_tally(tally, tmp_path / "es.csv")
    assert (tmp_path / "es.csv").read_bytes() == (tmp_path / "en.csv").read_bytes()
