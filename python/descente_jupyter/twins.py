"""Rewrites the course's outputs for the formats that cannot use their HTML.

Each figure, table and sentence is rebuilt from its record, of which an output may hold several.
"""

import base64
import re
import subprocess
from typing import Any

from nbconvert import HTMLExporter, LatexExporter, TemplateExporter
from nbconvert.filters import escape_latex
from nbconvert.preprocessors import Preprocessor
from nbformat import NotebookNode
from nbformat.v4 import new_output

from descente_jupyter.executable import executable
from descente_jupyter.records import Record, records

Bundle = dict[str, str]


def words(record: Record) -> list[str]:
    """The paragraphs of a record, but for a table's cells."""
    parts = [record.get(key) or "" for key in ("heading", "text", "code", "caption")]
    return [line for part in parts for line in part.split("\n") if line.strip()]


def for_latex(record: Record) -> list[Bundle]:
    bundles: list[Bundle] = []
    if record["kind"] == "figure":
        pdf = subprocess.run(
            [executable(), "svg-to-pdf"], input=record["svg"].encode(), capture_output=True, check=True
        )
        bundles.append({"application/pdf": base64.b64encode(pdf.stdout).decode()})
    lines = []
    if record["kind"] == "table":
        # The braces keep a row that starts with [ or * from being read as an option of \\.
        head, *body = ("{}" + " & ".join(map(escape_latex, row)) + r" \\" for row in record["rows"])
        columns = "r" * len(record["rows"][0])
        lines = [rf"\begin{{longtable}}{{{columns}}}", head, r"\hline", *body, r"\end{longtable}"]
    lines += [rf"\noindent {escape_latex(paragraph)}\par" for paragraph in words(record)]
    return [*bundles, {"text/latex": "\n".join(lines)}] if lines else bundles


def escape_markdown(text: str) -> str:
    return re.sub(r"([\\`*_\[\]<>|$#&~!])", r"\\\1", text)


def for_markdown(record: Record) -> list[Bundle]:
    blocks = [escape_markdown(paragraph) for paragraph in words(record)]
    if record["kind"] == "table":
        head, *body = ("| " + " | ".join(map(escape_markdown, row)) + " |" for row in record["rows"])
        blocks.insert(0, "\n".join([head, "|" + " ---: |" * len(record["rows"][0]), *body]))
    figure = [{"image/svg+xml": record["svg"]}] if record["kind"] == "figure" else []
    return [*figure, {"text/markdown": "\n\n".join(blocks)}] if blocks else figure


class Twins(Preprocessor):
    def preprocess_cell(self, cell: NotebookNode, resources: Any, index: int) -> tuple[NotebookNode, Any]:
        exporter = self.parent
        if cell.cell_type != "code" or not isinstance(exporter, TemplateExporter) or isinstance(exporter, HTMLExporter):
            return cell, resources
        convert = for_latex if isinstance(exporter, LatexExporter) else for_markdown
        outputs = []
        for output in cell.outputs:
            bundles = [bundle for record in records(output) for bundle in convert(record)]
            outputs += [new_output("display_data", data=bundle) for bundle in bundles] or [output]
        cell.outputs = outputs
        return cell, resources
