"""Serves the script that brings playgrounds to life, so that no output needs a copy of it."""

import functools
import subprocess

from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.serverapp import ServerApp
from jupyter_server.utils import url_path_join
from tornado.web import authenticated

from descente_jupyter.executable import executable


@functools.cache
def script() -> bytes:
    return subprocess.run([executable(), "web-script"], capture_output=True, check=True).stdout


class ScriptHandler(JupyterHandler):
    @authenticated
    def get(self) -> None:
        self.set_header("Content-Type", "text/javascript; charset=utf-8")
        self.finish(script())


def _load_jupyter_server_extension(server: ServerApp) -> None:
    server.web_app.add_handlers(".*$", [(url_path_join(server.base_url, "descente/web.js"), ScriptHandler)])
