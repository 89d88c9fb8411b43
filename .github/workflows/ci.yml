name: CI

on:
  push:
  pull_request:
  schedule:
    # Monthly, with the newest releases: a notebook course breaks without anyone touching it.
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
          - { python: "3.13", versions: newest }
          - { python: "3.14", versions: pyodide }
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: .ci/run ${{ matrix.versions }}
