"""File > Save and Export Notebook As, in real JupyterLab."""

import nbformat
import pytest
from playwright.sync_api import expect
from support import FIGURE, plain, read, run, write_notebook
from test_lab import open_notebook, serving

pytestmark = pytest.mark.xdist_group("test_handing_in")


@pytest.fixture(scope="module")
def folder(descente, tmp_path_factory):
    """A student's work, and a copy of it that they have not signed."""
    folder = tmp_path_factory.mktemp("à rendre")
    descente("init", folder)
    path = write_notebook(
        folder / "TP 1/mon été.ipynb",
        "md:# Mon TP\nLe pas $\\eta$, une faute $\\oups$ et ![une image](perdue.png).",
        f'let η = 0.25;\nslider("η", [η, 0.5], |_| {FIGURE}.title("Ma figure"))',
        'panic!("raté");',
    )
    descente("jupyter", "nbconvert", "--execute", "--allow-errors", "--inplace", path)
    notebook = read(path)
    notebook.cells[1].outputs.append(nbformat.v4.new_output("stream", text="as saved"))
    nbformat.write(notebook, path)
    descente("jupyter", "trust", path)
    notebook.cells[0].source += " Copie."
    nbformat.write(notebook, folder / "copy.ipynb")
    return folder


def entries(page):
    page.get_by_role("menuitem", name="File", exact=True).click()
    page.locator(".lm-Menu").get_by_text("Save and Export Notebook As").click()
    return page.locator("#jp-mainmenu-file-notebookexport .lm-Menu-itemLabel")


def download(page, entry, folder):
    with page.expect_download() as coming:
        entries(page).get_by_text(entry, exact=True).click()
    coming.value.save_as(path := folder / coming.value.suggested_filename)
    return path


def test_every_entry_gives_the_work_as_saved(page, binary, folder, tmp_path):
    with serving(binary, folder) as lab:
        with page.expect_response("**/api/nbconvert*"):
            open_notebook(page, lab, "TP 1/mon été.ipynb")
        expect(entries(page)).to_have_text(["HTML", "PDF"])
        page.mouse.click(900, 10)
        html, pdf = (download(page, entry, tmp_path) for entry in ("HTML", "PDF"))
        answer = page.request.get(f"{lab[0]}/nbconvert/HTML/copy.ipynb?token={lab[1]}")
        assert "sandbox allow-scripts" in answer.headers["content-security-policy"]
        (tmp_path / "copy.html").write_bytes(answer.body())

    assert html.name == "mon été.html"
    text = plain(run("pdftotext", pdf, "-").stdout)
    for words in "Mon TP", "let η = 0.25;", "Ma figure", "as saved", "raté":
        assert words in text
    page.goto(html.as_uri())
    expect(page.locator(".descente-alive")).to_have_count(1)
    assert page.locator("mjx-container").count() == 2
    page.goto((tmp_path / "copy.html").as_uri())
    assert page.locator(".output script").count() == 0
    assert page.locator(".output img").evaluate("image => image.naturalWidth") > 300


def test_without_a_browser_there_is_no_pdf_entry(page, binary, folder):
    with serving(binary, folder, DESCENTE_BROWSER="none") as lab:
        assert list(page.request.get(f"{lab[0]}/api/nbconvert?token={lab[1]}").json()) == ["HTML"]
