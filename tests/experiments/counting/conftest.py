from pathlib import Path

import pandas as pd
import pytest


@pytest.fixture(scope="session")
def published():
    """The published counts, by (rows, cols, kind)."""
    table = pd.read_csv(Path(__file__).parents[3] / "data" / "published_counts.csv")
    return {(row.rows, row.cols, row.kind): row.tours for row in table.itertuples()}
