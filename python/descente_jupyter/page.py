"""nbconvert's exporter for the course's template. Its filter `prose` is JupyterLab's Markdown."""

import re
import sys
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nbconvert import HTMLExporter
from nbformat import NotebookNode

from descente_jupyter.cleaning import clean
from descente_jupyter.markdown import Markdown
from descente_jupyter.prose import Attachments, Prose


class PageExporter(HTMLExporter):
    """A formula may refer to a later one, so the template leaves a mark for each text, and all are typeset after it."""

    def __init__(self, **options: Any) -> None:
        super().__init__(template_name="descente", **options)
        self.markdown, self.mark = Markdown(), uuid.uuid4().hex
        self.texts: list[Prose] = []

    def default_filters(self) -> Iterator[tuple[str, Any]]:
        yield from super().default_filters()
        yield from {"prose": self.prose, "clean": clean}.items()

    def prose(self, source: str, attachments: Attachments) -> str:
        # A text that is shown twice must not define its labels twice.
        known = [(text.source, text.attachments) for text in self.texts]
        if (source, attachments) in known:
            return f"{self.mark}-{known.index((source, attachments))}"
        self.texts.append(Prose(source, attachments, self.markdown))
        return f"{self.mark}-{len(known)}"

    def from_notebook_node(  # type: ignore[override]
        self, nb: NotebookNode, resources: dict[str, Any] | None = None, **options: Any
    ) -> tuple[str, dict[str, Any]]:
        page, resources = super().from_notebook_node(nb, resources, **options)
        # What is handed in must come out, whatever its faults.
        about = nb.metadata.get("descente", {})
        is_strict = not about.get("as_saved")
        headings: set[str] = set()
        for text in self.texts:
            text.name_headings(headings)
        cells, style = self.markdown.typeset([str(text.html) for text in self.texts], is_strict)
        for text, html in zip(self.texts, cells, strict=True):
            text.take_typeset(html)
            if is_strict:
                text.replace_remote_pictures()
            text.embed_pictures(Path.cwd())
            text.colour_code()
            for warning in text.warnings:
                print(f"warning: {about.get('name')}: {text.name}: {warning}", file=sys.stderr)
        faults = [f"{text.name}: {fault}" for text in self.texts for fault in text.faults]
        if faults and is_strict:
            raise SystemExit("; ".join(faults))
        page = re.sub(rf"{self.mark}-(\d+)", lambda mark: str(self.texts[int(mark[1])].html), page)
        return page.replace("</head>", f"<style>{style}</style></head>", 1), resources
