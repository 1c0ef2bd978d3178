# Tests the autograder itself. A course that `autograder init` made does not have this workflow.
name: Package

on:
  push:
    paths: ["autograder/**", "tests/**", "*.py", pyproject.toml, Makefile, .github/workflows/package.yml]
  pull_request:
    paths: ["autograder/**", "tests/**", "*.py", pyproject.toml, Makefile, .github/workflows/package.yml]

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        # The oldest and the newest that the dependencies support.
        python: ["3.11", "3.15"]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - uses: actions/setup-go@v6
        with:
          go-version: stable
          cache: false
      - name: Install actionlint
        run: go install github.com/rhysd/actionlint/cmd/actionlint@v1.7.12
      - name: Lint and test
        run: .ci/run

  graded-on-linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install
        run: python -m pip install .
      - name: Grade a simulated class
        run: python tests/laptop/from_linux.py from-linux.zip
      - uses: actions/upload-artifact@v6
        with:
          name: from-linux
          path: from-linux.zip
          overwrite: true
          retention-days: 1

  laptop:
    needs: graded-on-linux
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/download-artifact@v7
        with:
          name: from-linux
      - name: Install
        run: python -m pip install . pytest-xdist
      - name: Test what runs no student code
        run: python -m pytest tests/laptop
        env:
          FROM_LINUX: from-linux.zip
