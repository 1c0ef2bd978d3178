#!/usr/bin/env bash
# Installs the autograder for the workflows. It is in no package index, so it is never asked for by name.
set -euo pipefail
shopt -s nullglob

wheels=(.github/naive_bayes_autograder-*.whl)
if [[ -n "${AUTOGRADER_PACKAGE:-}" ]]; then
  package=$AUTOGRADER_PACKAGE
elif [[ ${#wheels[@]} -eq 1 ]]; then
  package=${wheels[0]}
elif [[ -f pyproject.toml && -f autograder/cli.py ]]; then
  package=.
else
  echo "::error::Where is the autograder? Commit exactly one wheel of it in .github/" \
    "(pip wheel --no-deps --wheel-dir .github PATH_TO_ITS_CLONE)," \
    "or set the repository variable AUTOGRADER_PACKAGE to a URL that pip can install."
  exit 2
fi

# What the course's own notebooks import goes in requirements.txt.
extra=()
if [[ -f requirements.txt ]]; then
  extra=(--requirement requirements.txt)
fi
python -m pip install "$package" "${extra[@]}"
