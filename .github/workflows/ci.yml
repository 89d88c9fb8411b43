name: CI

on:
  push:
  pull_request:
  workflow_dispatch:
  schedule:
    # Monthly, with the newest releases: a notebook course breaks without anyone touching it.
    # GitHub stops a schedule after 60 days without activity. Enable it again under Actions.
    - cron: "17 5 1 * *"

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        include:
          - { python: "3.11", versions: lowest }
          - { python: "3.13", versions: colab }
          - { python: "3.13", versions: newest }
          - { python: "3.14", versions: pyodide }
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: .ci/run ${{ matrix.versions }}

  exhaustive:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: .ci/run exhaustive

  quick-tests:
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install -e ".[test]"
      - run: knightlib doctor
      - run: pytest
        env:
          CI: "" # here a test may skip what the system lacks
