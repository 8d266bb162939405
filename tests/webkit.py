"""WebKitGTK, which has Safari's engine, through WebDriver under Xvfb."""

import http.client
import json
import os
import signal
import socket
import subprocess

from firefox import wait_for
from support import plain


class WebKit:
    def __init__(self, directory):
        with socket.create_server(("127.0.0.1", 0)) as listener:
            self.port = listener.getsockname()[1]
        variables = "TMPDIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"
        environment = os.environ | dict.fromkeys(variables, str(directory))
        with (directory / "log").open("w") as log:
            command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={self.port}"]
            self.process = subprocess.Popen(command, stdout=log, stderr=log, env=environment, start_new_session=True)
        self.session_path = ""

    def start_session(self):
        wait_for(self.is_listening)
        self.session_path = "/session/" + self.send_command("POST", "/session", capabilities={})["sessionId"]

    def is_listening(self):
        with socket.socket() as client:
            return client.connect_ex(("127.0.0.1", self.port)) == 0

    def close(self):
        os.killpg(self.process.pid, signal.SIGTERM)
        self.process.wait()

    def send_command(self, method, path, **parameters):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        connection.request(method, self.session_path + path, json.dumps(parameters) if method == "POST" else None)
        response = connection.getresponse()
        value = json.load(response)["value"]
        connection.close()
        assert response.status == 200, value
        return value

    def open_file(self, path):
        self.send_command("POST", "/url", url=path.as_uri())

    def get_text(self, selector):
        script = "return document.querySelector(arguments[0])?.innerText ?? ''"
        return plain(self.send_command("POST", "/execute/sync", script=script, args=[selector]))

    def wait_for_text(self, selector, expected):
        wait_for(lambda: expected in self.get_text(selector))

    def send_keys(self, selector, keys):
        elements = wait_for(lambda: self.send_command("POST", "/elements", using="css selector", value=selector))
        [element_id] = elements[0].values()
        self.send_command("POST", f"/element/{element_id}/value", text=keys)
