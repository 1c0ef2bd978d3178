"""The JSON Schemas of banks and decks. `python -m autograder.practice.schemas docs/schemas` writes them."""

import json
import sys
from pathlib import Path
from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from autograder.common.yamlfile import Model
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
    return {"bank.json": _schema_of(BankFile), "deck.json": _schema_of(DeckFile)}


def _schema_of(model: type[Model]) -> str:
    schema = {"$schema": _AsTyped.schema_dialect, **model.model_json_schema(schema_generator=_AsTyped)}
    return json.dumps(schema, indent=1) + "\n"


if __name__ == "__main__":
    for name, text in schemas().items():
        (Path(sys.argv[1]) / name).write_text(text, "utf-8")
