"""A text cell as JupyterLab shows it, with its pictures written in."""

import base64
import mimetypes
from collections.abc import Iterator, Mapping
from pathlib import Path
from urllib.parse import unquote, urlsplit

from bs4 import BeautifulSoup, Tag
from nbconvert.filters import Highlight2HTML

from descente_jupyter.cleaning import clean
from descente_jupyter.markdown import Markdown

Attachments = Mapping[str, Mapping[str, str]]

# Python knows it from 3.13.
mimetypes.add_type("image/webp", ".webp")


def parse(html: str) -> BeautifulSoup:
    return BeautifulSoup(html, "html.parser")


class Prose:
    def __init__(self, source: str, attachments: Attachments, markdown: Markdown) -> None:
        self.source, self.attachments = source, attachments
        self.html = parse(clean(markdown.to_html(source)))
        self.faults: list[str] = []
        self.warnings: list[str] = []

    @property
    def name(self) -> str:
        """By its first words, since a handout's cells are not numbered as its master's are."""
        return f"the cell `{' '.join(self.source.split())[:50].strip()}`"

    def replace_remote_pictures(self) -> None:
        """Replaces each picture that needs the network with its alt text, or else with its URL."""
        for picture in self.html.select("[src^='http:' i], [src^='https:' i], [src^='//']"):
            url = str(picture["src"])
            text = str(picture.get("alt", url))
            picture.replace_with(text)
            advice = "to show it, save it beside the notebook"
            self.warnings.append(f"the picture `{url}` needs the network, so it is replaced by `{text}`: {advice}")

    def embed_pictures(self, folder: Path) -> None:
        for picture in self.html.select(":is(img, [src]):not([src^='data:'])"):
            address = str(picture.get("src", ""))
            try:
                picture["src"] = self.as_data(address, folder)
            except (OSError, ValueError) as fault:
                self.faults.append(f"the picture `{unquote(address) or picture.get('alt', '')}` {fault}")

    def as_data(self, address: str, folder: Path) -> str:
        parts = urlsplit(address)
        if parts.scheme == "attachment":
            pasted = {unquote(name): versions for name, versions in self.attachments.items()}
            for kind, data in pasted.get(unquote(address.partition(":")[2]), {}).items():
                return f"data:{kind};base64,{data}"
            raise ValueError("is not in this cell: paste it again")
        if parts.netloc:
            raise ValueError("needs the network: save it beside the notebook")
        path = folder / unquote(parts.path)
        if not path.is_file():
            raise ValueError("is missing")
        kind = mimetypes.guess_type(path.name)[0] or ""
        if not kind.startswith(("image/", "audio/", "video/")):
            raise ValueError("is in no format that a browser shows")
        return f"data:{kind};base64,{base64.b64encode(path.read_bytes()).decode()}"

    def name_headings(self, taken: set[str]) -> None:
        """As JupyterLab does, so that a link to `#A-heading` works. Namesakes are numbered."""
        for heading in self.html.select("h1, h2, h3, h4, h5, h6"):
            name = first = str(heading.get("id") or heading.get_text().replace(" ", "-"))
            count = 1
            while name in taken:
                count += 1
                name = f"{first}-{count}"
            taken.add(name)
            heading["id"] = name

    def colour_code(self) -> None:
        for code in self.html.select("pre > code[class^='language-']"):
            language = code.get_attribute_list("class")[0].removeprefix("language-")
            if language == "mermaid":
                self.faults.append("a Mermaid diagram cannot be drawn: give it as a picture")
            elif isinstance(code.parent, Tag):
                code.parent.replace_with(parse(Highlight2HTML()(code.get_text(), language)))

    def take_typeset(self, html: str) -> None:
        self.html = parse(html)
        self.faults += self.faults_of_maths()

    def faults_of_maths(self) -> Iterator[str]:
        for formula in self.html.select("mjx-math"):
            tex = " ".join(str(formula.get("data-latex", "")).split())[:60]
            if error := formula.select_one("[data-mjx-error]"):
                yield f"cannot typeset `{' '.join(error.get_text().split())[:60]}`: {error['data-mjx-error']}"
            elif any("???" in link.get_text() for link in formula.select("a")):
                yield rf"`{tex}` refers to no numbered formula: give that one a \label and a \tag"
