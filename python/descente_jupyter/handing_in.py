"""JupyterLab's File > Save and Export Notebook As: HTML, and PDF if there is a browser, both made by `descente`."""

import json
import subprocess
from pathlib import Path

from anyio.to_thread import run_sync
from jupyter_core.utils import ensure_async
from jupyter_server.auth.decorator import authorized
from jupyter_server.base.handlers import APIHandler, path_regex
from jupyter_server.nbconvert.handlers import NbconvertFileHandler
from jupyter_server.serverapp import ServerApp
from jupyter_server.utils import url_path_join
from tornado import web

from descente_jupyter.executable import executable

# Under the name "html", JupyterLab would offer to clean the outputs: trust decides.
FORMATS = {"HTML": "text/html", "pdf": "application/pdf"}


async def convert(*arguments: str, notebook: object = None) -> subprocess.CompletedProcess[bytes]:
    command, given = [executable(), "convert", *arguments], json.dumps(notebook).encode()
    return await run_sync(lambda: subprocess.run(command, input=given, capture_output=True))


class Formats(APIHandler):
    auth_resource = "nbconvert"

    @web.authenticated
    @authorized
    async def get(self) -> None:
        can_print = (await convert("--to=pdf")).returncode == 0
        self.finish({name: {"output_mimetype": kind} for name, kind in FORMATS.items() if can_print or name != "pdf"})


class Export(NbconvertFileHandler):
    """Its parent's policy keeps a page's scripts from the server's origin."""

    @web.authenticated
    @authorized
    async def get(self, format: str, path: str) -> None:
        self.check_xsrf_cookie()
        path, extension = path.strip("/"), format.lower()
        model = await ensure_async(self.contents_manager.get(path, type="notebook"))
        file = Path(self.contents_manager.root_dir, path)
        # The contents manager has set this mark from the user's signatures.
        is_trusted = all(cell.metadata.get("trusted") for cell in model["content"].cells if cell.cell_type == "code")
        trust = ["--trusted"] if is_trusted else []
        made = await convert(f"--to={extension}", *trust, "--", str(file), notebook=model["content"])
        if made.returncode != 0:
            raise web.HTTPError(500, "%s", made.stderr.decode(errors="replace").strip())
        self.set_attachment_header(f"{file.stem}.{extension}")
        self.set_header("Content-Type", FORMATS.get(format, FORMATS["HTML"]))
        self.set_header("Cache-Control", "no-store")
        self.finish(made.stdout)


def _load_jupyter_server_extension(server: ServerApp) -> None:
    """Handlers that are added come before the server's own."""
    routes = {"/api/nbconvert": Formats, f"/nbconvert/(?P<format>HTML|html|pdf){path_regex}": Export}
    server.web_app.add_handlers(".*$", [(url_path_join(server.base_url, route), to) for route, to in routes.items()])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]
