"""Calls that take more than a line, from what a plain test did with the master. Pure.

A result is not all that a test can look at. It may expect an error, read what is printed, see an argument change,
run through a generator, or go on to use the object that it was given. A script ends in that one observation.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from autograder.diagnosis.calls import Call, Unwritable, take_apart
from autograder.sandbox.codec import decode
from autograder.sandbox.recording import Use

_MOST_STEPS = 15
_MOST_ITEMS = 50
# Each has its call in place of the braces.
_EXPECTING = "outcome = 'no error'\ntry:\n    {}\nexcept ERROR:\n    outcome = 'ERROR'\noutcome"
_PASSING_OVER = "try:\n    {}\nexcept ERROR:\n    pass\n"
_PRINTING = (
    "import contextlib, io\nprinted = io.StringIO()\n"
    "with contextlib.redirect_stdout(printed):\n    {}\nprinted.getvalue()"
)
_ITERATING = f"import itertools\nlist(itertools.islice({{}}, {_MOST_ITEMS}))"
# What stands before the arguments, for an object called THING.
_SPECIAL_METHODS = {
    "__call__": "THING(",
    "__setattr__": "setattr(THING, ",
    **{f"__{word}__": f"{word}(THING" for word in ("len", "str", "repr", "bool", "iter", "next")},
}
# Any object that is no data would do.
_NO_DATA = object()


def scripts_of(
    uses: Sequence[Use], public_words: Collection[str], spare: Mapping[str, str]
) -> Iterator[Call]:
    """They still hold the test's inputs. An object's story ends at a step that cannot be written or named."""
    # By object: the steps so far, and how many there are.
    stories: dict[int, tuple[Call, int]] = {}
    for use in uses:
        if not use.is_by_the_check or (use.owner and use.owner not in stories):
            continue
        story, length = stories.pop(use.owner, (Call(use.name, (), {}), 0))
        is_public = not use.owner or use.name in public_words or use.name.startswith("__")
        if use.arguments is None:
            stories[use.owner] = story, length
        if not is_public or length >= _MOST_STEPS:
            continue
        try:
            preparation, step = _written(use, story.function, length, spare)
        except Unwritable:
            continue
        story = _joined(story, preparation)
        if ending := _observation(use):
            yield _joined(story, _within(ending, step))
        if use.made and not use.error:
            stories[use.made] = _joined(story, _within(f"{_variable(use.name)} = {{}}\n", step)), 1
        elif use.owner and use.arguments is not None:
            line = _PASSING_OVER.replace("ERROR", use.error) if use.error else "{}\n"
            stories[use.owner] = _joined(story, _within(line, step)), length + 1


def _observation(use: Use) -> str:
    """Empty where an ordinary call already shows all that there is."""
    if use.error:
        return _EXPECTING.replace("ERROR", use.error)
    if use.made:
        return ""
    if use.changed_parameter:
        return f"{{}}\n{use.changed_parameter}"
    if use.gave_an_iterator:
        return _ITERATING
    if use.gave_none:
        return _PRINTING
    return "{}" if use.owner else ""


def _written(use: Use, maker: str, number: int, spare: Mapping[str, str]) -> tuple[Call, Call]:
    """The line that names an argument which the step changes, if there is one, and the step."""
    preparation, thing, place = Call(maker, (), {}), _variable(maker), f"{number}.{use.name}."
    if use.arguments is None:
        return preparation, Call(maker, (f"{thing}.{use.name}",), {})
    if not use.arguments:
        raise Unwritable("too large")
    arguments, spare = decode(use.arguments), dict(spare)
    for position, (parameter, value, is_named) in enumerate(arguments):
        if parameter == use.changed_parameter:
            alone = take_apart(maker, [(parameter, value, False)], {}, place)
            preparation = replace(alone, pieces=(f"{parameter} = ", *alone.pieces[1:-1], "\n"))
            arguments[position], spare[parameter] = (parameter, _NO_DATA, is_named), parameter
    step = take_apart(use.name, arguments, spare, place)
    if use.owner:
        opening = _SPECIAL_METHODS.get(use.name, f"THING.{use.name}(").replace("THING", thing)
        step = replace(step, pieces=(opening, *step.pieces[1:]))
    return preparation, step


def _variable(maker: str) -> str:
    return f"my_{maker.lower().removeprefix('make_')}"


def _within(template: str, call: Call) -> Call:
    before, _, after = template.partition("{}")
    return replace(call, pieces=(before, *call.pieces, after))


def _joined(first: Call, second: Call) -> Call:
    return Call(first.function, first.pieces + second.pieces, {**first.tables, **second.tables})
