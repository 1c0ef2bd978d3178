"""Calls that take more than a line, from what a plain test did with the master. Pure.

A result is not all that a test can look at. It may expect an error, read what is printed or written, see an argument
change, run through a generator, or go on to use an object. A script ends in one such observation.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from autograder.diagnosis.calls import Call, Slot, Tables, Unwritable, take_apart
from autograder.sandbox.codec import decode
from autograder.sandbox.recording import SPECIAL_METHODS, Use

_MOST_STEPS = 15
_MOST_ITEMS = 50
# Each has its step in place of the braces.
_EXPECTING = "outcome = 'no error'\ntry:\n    {}\nexcept ERROR:\n    outcome = 'ERROR'\noutcome"
_PASSING_OVER = "try:\n    {}\nexcept ERROR:\n    pass\n"
_PRINTING = (
    "import contextlib, io\nprinted = io.StringIO()\n"
    "with contextlib.redirect_stdout(printed):\n    {}\nprinted.getvalue()"
)
_ITERATING = f"import itertools\nlist(itertools.islice({{}}, {_MOST_ITEMS}))"
# For an argument that is written as a name.
_NO_DATA = object()
# For an object, until it is known how many a script has.
_PLACEHOLDER = re.compile(r"<object \d+>")


@dataclass(frozen=True)
class _Step:
    # The ids of those that it uses or makes.
    objects: set[int]
    lines: Call


def scripts_of(
    uses: Sequence[Use], public_words: Collection[str], spare: Mapping[str, str]
) -> Iterator[Call]:
    """They still hold the test's inputs. An object is given up at a step that cannot be written or named."""
    known: set[int] = set()
    steps: list[_Step] = []
    for use in (use for use in uses if use.is_by_the_check):
        used = {use.owner, *use.objects.values()} - {0}
        earlier = _steps_behind(used, steps)
        is_public = not use.owner or use.name in public_words or use.name in SPECIAL_METHODS
        try:
            if not (is_public and used <= known and len(earlier) < _MOST_STEPS):
                raise Unwritable(use.name)
            preparation, step = _written(use, spare)
        except Unwritable:
            if use.kind != "read":
                known -= used
            continue
        if ending := _observation(use):
            yield _with_names(_joined(*earlier, preparation, _within(ending, step)))
        line = _PASSING_OVER.replace("ERROR", use.error) if use.error else "{}\n"
        if use.made and not use.error:
            known.add(use.made)
            line, used = f"<object {use.made}> = {{}}\n", used | {use.made}
        if used and use.kind != "read":
            steps.append(_Step(used, _joined(preparation, _within(line, step))))


def expects_an_error(script: Call) -> bool:
    return script.text.endswith("\noutcome")


def _steps_behind(objects: set[int], steps: Sequence[_Step]) -> list[Call]:
    """Those on which the state of these objects may rest."""
    objects, found = set(objects), list[Call]()
    for step in reversed(steps):
        if step.objects & objects and len(found) < _MOST_STEPS:
            objects |= step.objects
            found.insert(0, step.lines)
    return found


def _observation(use: Use) -> str:
    """Empty where there is nothing to see, or an ordinary call already shows it."""
    if use.error:
        return _EXPECTING.replace("ERROR", use.error)
    if use.made or use.kind == "assign":
        return ""
    if use.wrote_the_file:
        return f"{{}}\nPath({use.file_parameter}).read_text()"
    if use.changed_parameter:
        return f"{{}}\n{use.changed_parameter}"
    if use.gave_an_iterator:
        return _ITERATING
    if use.gave_none:
        return _PRINTING
    return "{}" if use.owner or use.objects or use.file_parameter else ""


def _written(use: Use, spare: Mapping[str, str]) -> tuple[Call, Call]:
    """The lines that set up an argument, and the step itself."""
    if not use.arguments:
        raise Unwritable("too large")
    preparation, arguments = Call(use.name, (), {}), decode(use.arguments)
    named = {parameter: f"<object {key}>" for parameter, key in use.objects.items()}
    for parameter, value, _ in arguments:
        if parameter == use.file_parameter:
            preparation, named[parameter] = _with_a_file(use), parameter
        elif parameter == use.changed_parameter and not use.file_parameter and parameter not in named:
            preparation = _within(f"{parameter} = {{}}\n", _arguments(use, [(parameter, value, False)], {}))
            named[parameter] = parameter
    arguments = [
        (label, _NO_DATA if label in named else value, is_named) for label, value, is_named in arguments
    ]
    form = f"{use.name}({{}})"
    if use.owner:
        forms = {"read": f"THING.{use.name}", "assign": f"THING.{use.name} = {{}}", "call": f"THING.{form}"}
        form = SPECIAL_METHODS.get(use.name, forms[use.kind]).replace("THING", f"<object {use.owner}>")
    return preparation, _within(form, _arguments(use, arguments, {**spare, **named}))


def _with_a_file(use: Use) -> Call:
    """The test's own may be anywhere, and its name is a secret."""
    path = f"from pathlib import Path\n{use.file_parameter} = 'example.txt'\nPath({use.file_parameter})"
    if use.file_before is None:
        return Call(use.name, (f"{path}.unlink(missing_ok=True)\n",), {})
    return _within(f"{path}.write_text({{}})\n", _arguments(use, [("text", use.file_before, False)], {}))


def _arguments(use: Use, arguments: Sequence[tuple[str, object, bool]], spare: Mapping[str, str]) -> Call:
    """What stands between the brackets of a call."""
    call = take_apart(use.name, arguments, spare)
    return replace(call, pieces=call.pieces[1:-1])


def _with_names(script: Call) -> Call:
    """Its objects become `my_queue`, `my_queue2` and so on."""
    stem, names = f"my_{script.function.lower().removeprefix('make_')}", dict[str, str]()

    def name_of(placeholder: re.Match[str]) -> str:
        return names.setdefault(placeholder[0], f"{stem}{len(names) + 1 if names else ''}")

    pieces = (
        _PLACEHOLDER.sub(name_of, piece) if isinstance(piece, str) else piece for piece in script.pieces
    )
    return replace(script, pieces=tuple(pieces))


def _within(template: str, call: Call) -> Call:
    before, _, after = template.partition("{}")
    return replace(call, pieces=(before, *call.pieces, after))


def _joined(*calls: Call) -> Call:
    """Each table is named after its step too, so that like scripts have like names."""
    pieces: list[str | Slot] = []
    tables: Tables = {}
    for number, call in enumerate(calls):
        pieces += [
            replace(piece, table=f"{number}.{piece.table}") if isinstance(piece, Slot) else piece
            for piece in call.pieces
        ]
        tables = {**tables, **{f"{number}.{name}": table for name, table in call.tables.items()}}
    return Call(calls[0].function, tuple(pieces), tables)
