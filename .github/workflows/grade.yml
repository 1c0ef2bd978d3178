# Grades submitted/, with the hand marks in gradebook.db. Commit both: git add --force submitted gradebook.db
# Student code runs here, confined. Give this workflow no secret and no right to write.
name: Grade

on:
  push:
    paths: ["submitted/**", gradebook.db, course.yaml]
  workflow_dispatch:
    inputs:
      assignment:
        description: One assignment's id. Leave it empty for all.
        required: false

permissions:
  contents: read

env:
  ASSIGNMENT: ${{ inputs.assignment }}

jobs:
  shard:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        # For more machines, count further.
        shard: [1, 2, 3, 4]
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
      - name: Grade
        run: autograder grade ${ASSIGNMENT:+"$ASSIGNMENT"} --shard "$SHARD"
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.shard }}
          path: shards/*.tar.gz
          overwrite: true
          retention-days: 7

  merge:
    needs: shard
    # One grader error must not hold back everyone else's grades.
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    timeout-minutes: 120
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
      - uses: actions/download-artifact@v7
        with:
          pattern: shard-*
          path: shards
          merge-multiple: true
      - name: Merge
        id: merge
        # Status 1 asks a person to look, as at an unreadable notebook. Grader errors fail the next step.
        run: autograder merge || test $? -eq 1
      - name: Class report and job summary
        run: autograder report ${ASSIGNMENT:+"$ASSIGNMENT"} --summary "$GITHUB_STEP_SUMMARY"
      - name: Feedback
        if: ${{ !cancelled() && steps.merge.outcome == 'success' }}
        # Pages are named after students' files, and an artifact refuses some characters in a name.
        run: |
          mkdir -p feedback
          autograder feedback ${ASSIGNMENT:+"$ASSIGNMENT"} || status=$?
          tar -czf feedback.tar.gz feedback
          exit "${status:-0}"
      - name: Marking pages
        if: ${{ !cancelled() && steps.merge.outcome == 'success' }}
        run: autograder mark ${ASSIGNMENT:+"$ASSIGNMENT"} ${MARKERS:+--markers "$MARKERS"} || test $? -eq 1
        env:
          # For a page each, name them as in ann,bo.
          MARKERS: ""
      - name: Export
        if: ${{ !cancelled() && steps.merge.outcome == 'success' }}
        run: |
          autograder export ${ASSIGNMENT:+"$ASSIGNMENT"} --format csv --output grades.csv || test $? -eq 1
          autograder export ${ASSIGNMENT:+"$ASSIGNMENT"} --format junit --output junit.xml || test $? -eq 1
          test -s grades.csv && test -s junit.xml
      - uses: actions/upload-artifact@v6
        if: ${{ !cancelled() && steps.merge.outcome == 'success' }}
        with:
          name: results
          path: |
            gradebook.db
            feedback.tar.gz
            report.html
            marking/*.html
            grades.csv
            junit.xml
            shards/*.tar.gz
          overwrite: true
          retention-days: 30
