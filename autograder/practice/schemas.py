"""The JSON Schemas of banks and decks. `python -m autograder.practice.schemas docs/schemas` writes them."""

import json
import sys
from pathlib import Path
from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from autograder.practice.bank import BankFile
from autograder.practice.deck import DeckFile


class _AsTyped(GenerateJsonSchema):
    def str_schema(self, schema: Any) -> dict[str, Any]:
        """An editor takes `text: 0.5` for a number, where the loader keeps it as text."""
        return {**super().str_schema(schema), "type": ["string", "number", "boolean"]}

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def schemas() -> dict[str, str]:
    """Each schema's text, by file name."""
    return {
        name: json.dumps(
            {"$schema": _AsTyped.schema_dialect, **model.model_json_schema(schema_generator=_AsTyped)},
            indent=1,
        )
        + "\n"
        for name, model in (("bank.json", BankFile), ("deck.json", DeckFile))
    }


if __name__ == "__main__":
    for name, text in schemas().items():
        (Path(sys.argv[1]) / name).write_text(text, "utf-8")
