"""A sample of each saved table is recomputed."""

import pandas as pd
import pytest

import knightlib as kl
from data import rebuild


def saved(name):
    table = pd.read_csv(kl.data_path(name))
    assert len(table) == len(list(rebuild.TABLES[name][1]))
    return table


def test_success_by_size():
    table = saved("success_by_size.csv")
    for row in table[table["size"].isin([5, 7, 12])].to_dict("records"):
        assert rebuild.success_row(row["size"]) == pytest.approx(row)
    reference = {7: 0.74, 8: 0.98, 25: 0.98, 50: 0.83, 100: 0.36, 200: 0.03}
    rates = table.set_index("size")["rate"]
    assert {size: rates[size] for size in reference} == pytest.approx(reference, abs=0.07)


def test_orders():
    table = saved("orders_5x5.csv")
    for row in table.sample(100, random_state=0).to_dict("records"):
        assert rebuild.order_row(str(row["order"])) == row
    assert table["order"].is_unique
    assert table["failures"].min() == 1


def test_random_tours():
    table = saved("random_tours.csv")
    for row in table.nsmallest(5, "attempts").to_dict("records"):
        assert rebuild.tour_row(row["seed"]) == row
    assert all(kl.Walk(8, names.split()).is_tour for names in table["squares"])
    assert table["attempts"].mean() == pytest.approx(1 / 5.16e-7, rel=0.2)


def test_unknown_data_lists_what_there_is():
    with pytest.raises(ValueError, match=r"orders_5x5\.csv"):
        kl.data_path("nothing.csv")
