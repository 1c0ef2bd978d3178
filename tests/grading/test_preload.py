import json

import pytest

from autograder.submission.files import Submission

SOURCE = "from scipy import stats, special\nx = 1\ndef f():\n    import sklearn.metrics as m"


@pytest.mark.parametrize("source", [SOURCE, SOURCE.splitlines(keepends=True)])
@pytest.mark.parametrize("indent", [None, 1])
def test_imports_are_seen_however_the_notebook_is_stored(tmp_path, source, indent):
    (path := tmp_path / "a.ipynb").write_text(json.dumps({"cells": [{"source": source}]}, indent=indent))
    assert Submission("a", {"a.ipynb": path}).imports() == {
        "scipy",
        "scipy.stats",
        "scipy.special",
        "sklearn.metrics",
    }
