name: Verify

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install
        run: bash .github/install.sh
        env:
          AUTOGRADER_PACKAGE: ${{ vars.AUTOGRADER_PACKAGE }}
      - name: Verify the course
        run: autograder verify
