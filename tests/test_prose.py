"""An instructor's own Markdown, on a page and on paper."""

import base64
import re

import nbformat
import pytest
from support import plain, read, run, write_notebook

PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg=="
# Each text, and how it reads once typeset.
TEXTS = {
    r"See $\eqref{rule}$ $\newcommand{\grad}{\nabla C}$": "See (7.1)",
    r"$$ a = \grad \label{rule} \tag{7.1} $$": "(7.1)a=∇C",
    "\\begin{align}\na_1 &= b_1 \\\\\nc &< d\n\\end{align}": "a1=b1c<d",
    r"$$\begin{eqnarray} a & = & 1 \end{eqnarray}$$": "a=1",
    r"\\( \theta \\) and \\[ \mbox{rate} \\] and $ x * y * z $": "θ and rate and x∗y∗z",
    r"\$3 or \$8, \\$4 or \\$9, `$a` or `$b`": "$3 or $8, $4 or $9, $a or $b",
    "| a | b |\n|---|--:|\n| $|x|$ | $a<b$ |": "a b |x| a<b",
    "Then:\n- one $\\eta$\n- [x] two": "Then: one η two",
    "## Été à part\n[Here](#Été-à-part)": "Été à part Here",
    '<div class="alert">Unclosed<script>document.title = "ran"</script>': "Unclosed",
}
PICTURES = '![](a%20b.png) ![](é.png) ![](<a b.png>) <img src="%C3%A9.png"> ![](attachment:Screen%20shot.png)'
READINGS = """(texts) => texts.map((text) => {
    text.querySelectorAll("mjx-math").forEach((drawing) => drawing.remove());
    return text.textContent;
})"""


def test_markdown_comes_out_as_jupyterlab_shows_it(descente, page, tmp_path):
    for name in "a b.png", "é.png":
        (tmp_path / name).write_bytes(base64.b64decode(PIXEL))
    printing = 'print!("θ = 4");', 'eprintln!("warning");', 'print!("last words");'
    path = write_notebook(tmp_path / "n.ipynb", *(f"md:{text}" for text in [PICTURES, *TEXTS]), *printing)
    notebook = read(path)
    notebook.cells[0].attachments = {"Screen%20shot.png": {"image/png": PIXEL}}
    notebook.cells.append(nbformat.v4.new_raw_cell("a <b and $c$"))
    nbformat.write(notebook, path)
    descente("export", path, "--out", tmp_path / "out")
    page.goto((tmp_path / "out/n.html").as_uri())
    assert page.locator(".prose img").evaluate_all("images => images.map(image => image.naturalWidth)") == [1] * 5
    assert [text.strip() for text in page.locator(".output").all_inner_texts()] == ["θ = 4", "warning", "last words"]
    assert page.locator("pre.raw").inner_text() == "a <b and $c$" and page.title() != "ran"
    assert page.locator(".prose li").count() == 2 and page.locator(".alert .prose, .alert .cell").count() == 0
    page.get_by_role("link", name="Here").click()
    assert page.locator("h2:target").inner_text() == "Été à part"
    readings = page.locator(".prose:not(:has(img))").evaluate_all(READINGS)
    assert [plain(reading).strip() for reading in readings] == list(TEXTS.values())


def test_what_cannot_be_shown_is_an_error_that_names_its_cell(descente, tmp_path):
    faults = {
        r"A $\grad$": r"Undefined control sequence \grad",
        r"B $\frac{1}$": r"Missing argument for \frac",
        r"C $\eqref{nowhere}$": "refers to no numbered formula",
        "D ![](gone.png)": "`gone.png` is missing",
        "E ![](attachment:p.png)": "paste it again",
    }
    path = write_notebook(tmp_path / "n.ipynb", *(f"md:{text}" for text in faults))
    result = descente("export", path, "--out", tmp_path / "out", check=False)
    assert result.returncode == 1 and not (tmp_path / "out").exists()
    for text, words in faults.items():
        assert re.search(f"the cell `{re.escape(text)}`: [^;]*{re.escape(words)}", result.stderr)


def test_a_pdf_has_numbered_titled_pages_and_strands_no_row_or_heading(descente, tmp_path):
    title = 'Lab "2" \\ 100% & é'
    rows = "".join(f"| row | {n} |\n" for n in range(12))
    # Each part starts a little lower on a page of its own, so that the page ends at every place in it.
    parts = [
        f'md:<div style="break-before: page; height: {mm}mm"></div>\n\n## Heading\n| name | n |\n|-|-|\n{rows}'
        for mm in range(140, 250, 6)
    ]
    wide = "md:$$" + "+".join(f"a_{{{n}}}" for n in range(40)) + r"+\text{end}$$"
    path = write_notebook(tmp_path / "n.ipynb", f"md:# {title}", *parts, wide)
    descente("export", path, "--to", "pdf", "--out", tmp_path / "out")
    pages = [plain(page) for page in run("pdftotext", "-layout", tmp_path / "out/n.pdf", "-").stdout.split("\f")[:-1]]
    for number, page in enumerate(pages, start=1):
        assert page.count(title) == 1 and page.strip().endswith(f"{number} / {len(pages)}")
        assert page.count("row") not in (1, 2) and ("row" in page) == ("name" in page)
        assert "Heading" not in page or "row" in page
    assert any(0 < page.count("row") < 12 for page in pages) and "end" in pages[-1]


def test_links_are_rewritten_and_formulas_and_footnotes_are_not(descente, page, tmp_path):
    texts = {
        "\\begin{equation}\nE[g](w) = 2w\n\\end{equation}": "E[g](w)=2w",
        r"\\( E[g](w) \\), \\[ E[h](w) \\], $ E[k](w) $": "E[g](w), E[h](w), E[k](w)",
        "$a +\nE[g](w)$ and $E[next]$\n\n[next]: b.ipynb": "a+E[g](w) and E[next]",
        "The method is old[^1].\n\n[^1]: Cauchy described it.": "The method is old[^1]. [^1]: Cauchy described it.",
        "Old[^a][^b].\n\n[^a]: Cauchy (1847)\n[^b]: Ibid.": "Old[^a][^b]. [^a]: Cauchy (1847) [^b]: Ibid.",
        "~~~\n[g](w)\n~~~\n\n    [h](w)\n\n`` [k](w) ` ``": "[g](w) [h](w) [k](w) `",
        "[1. gone](w), [*gone*][x] and <a href=w>gone</a>\n\n[x]: w": "1. gone, gone and gone",
        "[one $[x]$](b.ipynb#End 'a \"b\"'), [two][], <A HREF='./b.ipynb'>three</A>\n\n[two]: <b.ipynb>": (
            "one [x], two, three"
        ),
    }
    write_notebook(tmp_path / "course/a.ipynb", *(f"md:{text}" for text in texts))
    write_notebook(tmp_path / "course/b.ipynb", "md:# End")
    descente("export", tmp_path / "course", "--out", tmp_path / "out")
    page.goto((tmp_path / "out/a.html").as_uri())
    readings = page.locator(".prose").evaluate_all(READINGS)
    assert [plain(reading).strip() for reading in readings] == list(texts.values())
    links = page.locator(".prose a[href]").evaluate_all("links => links.map(a => [a.getAttribute('href'), a.title])")
    assert links == [["b.html#End", 'a "b"'], ["b.html", ""], ["b.html", ""]]


def test_a_handout_has_the_files_that_its_prose_refers_to_and_no_other(descente, tmp_path):
    prose = """[a](inline.csv#top), [b][data], <a href="h%C3%A9.csv">c</a>, `"quoted.csv"`, ![d][picture],
<img src=../out%20side.png>, $E[g](formula.csv)$ <!-- [e](comment.csv) -->

```text
[f](code.csv)
```

[data]: <by reference.csv>
[picture]: picture.png?raw=true
[unused]: unused.csv"""
    path = write_notebook(tmp_path / "master/n.ipynb", f"md:{prose}")
    expected = {"inline.csv", "by reference.csv", "hé.csv", "quoted.csv", "picture.png"}
    for name in [*expected, "../out side.png", "formula.csv", "comment.csv", "code.csv", "unused.csv"]:
        (path.parent / name).touch()
    descente("export", path, "--to", "notebook", "--out", tmp_path / "out")
    assert {file.name for file in (tmp_path / "out").iterdir()} == expected | {"n.ipynb", "data", ".descente-files"}
    assert (tmp_path / "out/data/out side.png").exists()
    assert read(tmp_path / "out/n.ipynb").cells[0].source == prose.replace("../out", "data/out")


@pytest.mark.parametrize("options", [[], ["--solutions"], ["--to=slides"], ["--to=notebook"]], ids=str)
def test_a_cell_tagged_raises_exception_shows_its_error_and_the_next_cell_runs(descente, tmp_path, options):
    path = write_notebook(tmp_path / "n.ipynb", 'let n: i32 = "three";', "(1.0 +", 'panic!("{}", 12 * 12)', "617 * 2")
    notebook = read(path)
    for cell in notebook.cells[:3]:
        cell.metadata.tags = ["raises-exception"]
    nbformat.write(notebook, path)
    descente("export", path, *options, "--out", tmp_path / "out")
    [exported] = (tmp_path / "out").glob("n.*")
    assert all(expected in exported.read_text() for expected in ["mismatched types", "attend son", "144", "1234"])


def test_an_answer_in_a_cell_that_does_not_parse_is_refused_despite_its_tag(descente, tmp_path):
    path = write_notebook(tmp_path / "n.ipynb", 'check("25a").answer(60 001')
    notebook = read(path)
    notebook.cells[0].metadata.tags = ["raises-exception"]
    nbformat.write(notebook, path)
    assert "cell 1 is not valid Rust" in descente("export", path, "--out", tmp_path / "out", check=False).stderr


def test_a_remote_picture_is_replaced_by_its_alt_text_with_a_warning(descente, page, tmp_path):
    badge = '<a href="https://example.invalid/open"><img src="https://example.invalid/b.svg" alt="Open <b>online"/></a>'
    path = write_notebook(tmp_path / "n.ipynb", f"md:{badge}", "md:![A plot](//example.invalid/p.png)")
    stderr = descente("export", path, "--out", tmp_path / "out").stderr
    assert len(re.findall(r"(?m)^warning: n: the cell .*(b\.svg|p\.png)` needs the network", stderr)) == 2
    page.goto((tmp_path / "out/n.html").as_uri())
    assert page.locator(".prose").all_inner_texts() == ["Open <b>online", "A plot"]
    assert page.get_by_role("link", name="Open <b>online").get_attribute("href") == "https://example.invalid/open"
