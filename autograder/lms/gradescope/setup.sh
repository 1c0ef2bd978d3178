#!/usr/bin/env bash
# Gradescope runs this once, as root, to build the image.
set -euo pipefail

apt-get update
apt-get install -y python3-venv libseccomp2
python3 -m venv /opt/uv
/opt/uv/bin/pip install uv

# The image's own Python may be too old. This one is outside /root, so that the student's user can read it.
export UV_PYTHON_INSTALL_DIR=/opt/python
/opt/uv/bin/uv venv --python "$(cat /autograder/source/python-version)" /opt/grader
/opt/uv/bin/uv pip install --python /opt/grader --compile-bytecode -r /autograder/source/requirements.txt
cp -r /autograder/source/package/autograder /opt/grader/lib/python*/site-packages/
chmod -R a+rX /opt
