"""JupyterLab's Markdown parser and its MathJax, run without a browser."""

import json
from importlib.resources import files

import quickjs


def carried(name: str) -> str:
    return files("descente_jupyter").joinpath(name).read_text(encoding="utf-8")


class Markdown:
    def __init__(self) -> None:
        self.engine = quickjs.Context()
        self.engine.eval(carried("vendor/libraries.js"))
        self.engine.eval(carried("markdown.js"))

    def to_html(self, source: str) -> str:
        """With its formulas still in TeX."""
        return str(self.engine.get("toHtml")(source))

    def typeset(self, cells: list[str], is_strict: bool) -> tuple[list[str], str]:
        """The cells' HTML with its formulas typeset, and the style sheet that these need."""
        self.engine.set("typesetting", self.engine.get("typeset")(json.dumps(cells), is_strict))
        self.engine.eval("var result, failure; typesetting.then((r) => (result = r), (e) => (failure = e.message))")
        while self.engine.execute_pending_job():
            pass
        if not (result := self.engine.get("result")):
            raise ValueError(f"cannot typeset the maths: {self.engine.get('failure')}")
        cells, style = json.loads(result)
        has_maths = any("<mjx-container" in cell for cell in cells)
        return cells, style + carried("vendor/maths.css") if has_maths else ""
