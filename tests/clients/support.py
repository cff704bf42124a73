"""A real server on loopback for the client tests."""

import os
import re
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BINARY = ROOT / os.environ.get("COUNTERPLAY_BIN", "target/debug/counterplay")


class ServerTest(unittest.TestCase):
    """Gives a class's tests `url`, and an empty `folder`."""

    flags = ()

    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        log = cls.folder / "server.log"
        with log.open("w") as out:
            command = [BINARY, "serve", "--listen", "127.0.0.1:0", "--rate-limit", "0", *cls.flags]
            server = subprocess.Popen(command, cwd=cls.folder, env={}, stdout=out, stderr=out)
        cls.addClassCleanup(server.wait)
        cls.addClassCleanup(server.kill)
        while not (address := re.search(r"(http://127\.0\.0\.1:\d+)\D", log.read_text())):
            assert server.poll() is None, log.read_text()
            time.sleep(0.05)
        cls.url = address[1]

    def run_command(self, *command, stdin="", env=None, succeeds=True):
        """Returns all that the command printed."""
        done = subprocess.run(
            command,
            input=stdin,
            env=os.environ | {"no_proxy": "127.0.0.1"} | (env or {}),
            cwd=self.folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=600,
            check=False,
        )
        self.assertEqual(done.returncode == 0, succeeds, done.stdout)
        return done.stdout
