"""Where a notebook's streams of random numbers stand, and taking them up from there in another process.

The checker only compares a state and passes the master's on. It never loads one.
"""

import builtins
import contextlib
import pickle
import random
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

# Those that no variable holds. Neither could be a variable's name.
LIBRARIES_STREAMS = {"<random>": random, "<np.random>": np.random}
_RESUME = "_autograder_resume"


def random_states(names: Mapping[str, Any]) -> dict[str, bytes]:
    states = {}
    for name, stream in _streams(names):
        # `random.SystemRandom` has no state.
        with contextlib.suppress(Exception):
            states[name] = pickle.dumps(_state_of(stream))
    return states


def resuming(states: Mapping[str, bytes]) -> str:
    """The statement that puts each of these streams in its state."""
    return f"{_RESUME}({dict(states)!r})"


def allow_resuming(names: Mapping[str, Any]) -> None:
    def resume(states: Mapping[str, bytes]) -> None:
        for name, stream in _streams(names):
            # The student may have another kind of generator under that name.
            with contextlib.suppress(Exception):
                _set_state(stream, pickle.loads(states[name]))

    setattr(builtins, _RESUME, resume)


def _streams(names: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    yield from LIBRARIES_STREAMS.items()
    found = dict(names)
    for name, value in list(found.items()):
        # An object of one of the notebook's classes may hold its own, as in `die.rng`.
        with contextlib.suppress(Exception):
            if type(value).__module__ == "__main__":
                found |= {f"{name}.{part}": held for part, held in vars(value).items()}
    for name, value in found.items():
        if issubclass(type(value), np.random.Generator | np.random.RandomState | random.Random):
            yield name, value


def _state_of(stream: Any) -> Any:
    if isinstance(stream, np.random.Generator):
        return stream.bit_generator.state
    return stream.get_state(legacy=False) if hasattr(stream, "get_state") else stream.getstate()


def _set_state(stream: Any, state: Any) -> None:
    if isinstance(stream, np.random.Generator):
        stream.bit_generator.state = state
    elif hasattr(stream, "get_state"):
        stream.set_state(state)
    else:
        stream.setstate(state)
