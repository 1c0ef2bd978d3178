PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-old-kernel lint

demo: .venv/.installed
	$(BIN)/autograder demo

# Compiling first spares each of the many processes that the tests start.
test: .venv/.installed
	$(BIN)/python -m compileall -q autograder
	$(BIN)/pytest -n 2

# The confinement tests on Debian 12's kernel, under qemu. See docs/sandbox.md.
OLD_KERNEL_TESTS ?= tests/sandbox/test_old_landlock.py tests/sandbox/test_rehearsal.py \
	tests/sandbox/test_guards.py tests/sandbox/test_confinement.py::test_only_its_own_doors_open
test-old-kernel: .venv/.installed
	$(BIN)/python -m compileall -q autograder
	tests/old_kernel/run --verbose $(OLD_KERNEL_TESTS)

lint: .venv/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

.venv/.installed: pyproject.toml
	@echo "Setting up .venv. This takes a minute or two, once."
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@
