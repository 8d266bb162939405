"""A stock Firefox, through WebDriver BiDi. Playwright drives only a build of its own."""

import json
import re
import shutil
import subprocess
import time

import websocket
from support import plain

ENTER, HOME = "\ue007", "\ue011"


class Firefox:
    def __init__(self, profile):
        (profile / "user.js").write_text('user_pref("network.dns.disabled", true); user_pref("network.proxy.type", 0);')
        program, log = shutil.which("firefox-esr") or shutil.which("firefox"), profile / "log"
        options = ["--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
        with log.open("w") as errors:
            self.process = subprocess.Popen([program, *options], stdout=errors, stderr=errors)
        address = wait_for(lambda: re.search(r"listening on (ws://\S+)", log.read_text()))[1]
        self.socket = websocket.create_connection(f"{address}/session", timeout=90, suppress_origin=True)
        self.send("session.new", capabilities={})
        self.tab = self.send("browsingContext.create", type="tab")["context"]

    def close(self):
        self.process.terminate()
        self.process.wait()

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self.socket.recv())
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, address):
        self.send("browsingContext.navigate", context=self.tab, url=address, wait="complete")

    def evaluate(self, script):
        reply = self.send("script.evaluate", expression=script, target={"context": self.tab}, awaitPromise=True)
        return reply.get("result", {})

    def element(self, selector, then=""):
        """The element, or else the value of what follows it."""
        return self.evaluate(f"document.querySelector({json.dumps(selector)}){then}")

    def shows(self, selector, words):
        wait_for(lambda: words in plain(self.element(selector, "?.innerText").get("value", "")))

    def act(self, kind, actions, **settings):
        source = {"type": kind, "id": f"{kind}{settings}", "actions": actions, **settings}
        self.send("input.performActions", context=self.tab, actions=[source])

    def type(self, selector, keys):
        wait_for(lambda: self.element(selector)["type"] == "node")
        self.element(selector, ".focus()")
        self.act("key", [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")])

    def drag(self, selector, pointer, start, end):
        """Across an element, by pixels from its centre."""
        self.element(selector, ".scrollIntoView({ block: 'center' })")
        origin = {"type": "element", "element": self.element(selector)}
        move = {"type": "pointerMove", "origin": origin, "y": 0, "duration": 200}
        press = {"type": "pointerDown", "button": 0}
        actions = [move | {"x": start}, press, move | {"x": end}, press | {"type": "pointerUp"}]
        self.act("pointer", actions, parameters={"pointerType": pointer})


def wait_for(condition):
    deadline = time.monotonic() + 60
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return found
