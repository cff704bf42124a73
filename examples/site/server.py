"""The whole back end of a site where people play each other: it serves the page, and hands out tokens.

Usage: python3 examples/site/server.py [PORT]
It also runs `counterplay` from the PATH, or $COUNTERPLAY_BIN. Ctrl-C stops both.
"""

import hashlib
import json
import os
import re
import secrets
import signal
import subprocess
import sys
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import parse_qs, urlsplit
from urllib.request import Request, urlopen

APP_SECRET = secrets.token_hex(32)
FILES = {"/": ("index.html", "text/html"), "/site.js": ("site.js", "text/javascript")}


class Site(BaseHTTPRequestHandler):
    api: str

    def visitor(self) -> str | None:
        """A REAL SITE'S SIGN-IN GOES HERE: return the signed-in user's id, and never an id that the request names.

        This example has no accounts. A visitor is whoever holds a random cookie, which only their browser knows.
        """
        cookie = re.search(r"(?:^|; )visitor=([0-9a-f]{64})", self.headers.get("Cookie", ""))
        # The id is a hash of the cookie, so that knowing someone's ref is not enough to get their token.
        return hashlib.sha256(cookie[1].encode()).hexdigest() if cookie else None

    def do_GET(self) -> None:
        if not (file := FILES.get(urlsplit(self.path).path)):
            return self.send_error(404)
        self.answer(file[1], Path(__file__).with_name(file[0]).read_bytes())

    def do_POST(self) -> None:
        url = urlsplit(self.path)
        if url.path != "/token":
            return self.send_error(404)
        if not (ref := self.visitor()):
            return self.send_error(403, "Allow cookies, and reload the page")
        body = json.dumps({"name": parse_qs(url.query).get("name", ["Guest"])[0][:64]}).encode()
        with urlopen(Request(f"{self.api}/players/{ref}/tokens", body, {"X-Api-Key": APP_SECRET}), timeout=30) as made:
            token = json.load(made)["token"]
        self.answer("application/json", json.dumps({"api": self.api, "token": token}).encode())

    def answer(self, kind: str, body: bytes) -> None:
        self.send_response(200)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        if not self.visitor():
            self.send_header("Set-Cookie", f"visitor={secrets.token_hex(32)}; Max-Age=31536000; HttpOnly; SameSite=Lax")
        self.end_headers()
        self.wfile.write(body)


def main() -> None:
    site = ThreadingHTTPServer(("127.0.0.1", int(sys.argv[1]) if len(sys.argv) > 1 else 8000), Site)
    command = [os.environ.get("COUNTERPLAY_BIN", "counterplay"), "serve", "--listen", "127.0.0.1:0"]
    command += [f"--cors-origin=http://{host}:{site.server_port}" for host in ("127.0.0.1", "localhost")]
    # The key goes in the environment, because other users of the machine can read a command line.
    env = os.environ | {"COUNTERPLAY_APP_KEY": f"site={APP_SECRET}", "COUNTERPLAY_LOG_LEVEL": "info"}
    with subprocess.Popen(command, env=env, stderr=subprocess.PIPE, text=True) as counterplay:
        # Ctrl-C reaches Counterplay too, and this program ends when that has.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGTERM, lambda *_: counterplay.terminate())
        for line in counterplay.stderr or ():
            sys.stderr.write(line)
            if address := re.search(r"listening on (http://[\d.:]+)", line):
                Site.api = f"{address[1]}/v1"
                Thread(target=site.serve_forever, daemon=True).start()
                print(f"Open http://127.0.0.1:{site.server_port}", flush=True)
    sys.exit(counterplay.returncode)


if __name__ == "__main__":
    main()
