"""From the calls that hidden checks make to calls like them that may be shown. Pure."""

from collections.abc import Mapping, Sequence

from autograder.diagnosis.calls import Call
from autograder.diagnosis.conditions import Conditions
from autograder.diagnosis.disguise import Secrets, disguised, grown
from autograder.diagnosis.simplify import rounded
from autograder.diagnosis.survey import Sample

SHORT_TABLE = 20
_MOST_SAMPLES = 40
_MOST_NUMBERS = 3000
_ROWS_OF_EXCERPTS = [6, 12, 20]
_FEWEST_VARIANTS, _MOST_VARIANTS = 2, 7


def public_samples(
    hidden: Sequence[Sample], secrets: Secrets, by_function: Mapping[str, Conditions], with_variants: bool
) -> list[Sample]:
    """The shortest comes first."""
    samples: dict[str, Sample] = {}
    for sample in hidden:
        if len(samples) >= _MOST_SAMPLES:
            break
        conditions = by_function[sample.call.function]
        calls = [_made_public(sample, secrets, conditions)] if sample.call.size <= _MOST_NUMBERS else []
        if with_variants:
            share = max(_MOST_SAMPLES // len(hidden) - 1, 0)
            calls += _variants(sample.call, secrets, conditions, share)
        for call in filter(None, calls):
            samples.setdefault(call.text, sample._replace(call=call))
    return [samples[text] for text in sorted(samples, key=len)]


def _made_public(sample: Sample, secrets: Secrets, conditions: Conditions) -> Call | None:
    if sample.is_derived:
        return sample.call.having({name: rounded(table, 7) for name, table in sample.call.tables.items()})
    return disguised(sample.call, secrets, conditions)


def _variants(call: Call, secrets: Secrets, conditions: Conditions, share: int) -> list[Call | None]:
    """A plain test makes few calls, so each must go further.

    A long table may not be fit to disguise or show whole. In a short one each row has its purpose, which
    one shuffle can spoil.
    """
    lengths = [SHORT_TABLE] * _MOST_VARIANTS if call.size <= SHORT_TABLE else _ROWS_OF_EXCERPTS
    variants = [
        disguised(call, secrets, conditions, rows, variant)
        for variant, rows in enumerate(lengths[:share], start=1)
    ]
    if call.size <= SHORT_TABLE and len({found.text for found in variants if found}) < _FEWEST_VARIANTS:
        variants += [grown(call, secrets, conditions, number) for number in range(len(variants))]
    return variants
