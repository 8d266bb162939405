"""The helper crate's account of what a cell showed."""

import json
from typing import Any

from nbformat import NotebookNode

RECORDS = "application/vnd.descente.items"

Record = dict[str, Any]


def records(output: NotebookNode) -> list[Record]:
    lines = output.get("data", {}).get(RECORDS, "").split("\n")
    return [json.loads(line) for line in lines if line]
