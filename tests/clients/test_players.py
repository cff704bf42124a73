"""The example players in the arena, the second against a mock of a model's API."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import threading
import unittest
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

from support import BINARY, ROOT


class PlayerTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def arena(self, *arguments, env=None, status=0):
        own = {name: value for name, value in os.environ.items() if not name.startswith("MODEL_")}
        done = subprocess.run(
            [BINARY, "arena", *arguments, "--grace-ms", "60000"],
            cwd=self.folder,
            env=own | {"no_proxy": "127.0.0.1"} | (env or {}),
            capture_output=True,
            text=True,
            timeout=300,
            check=False,
        )
        self.assertEqual(done.returncode, status, done.stderr)
        return done


class MyPlayer(PlayerTest):
    def pupil(self, first_lines):
        """Saves the example as Notepad would, with these lines at the start of `move`."""
        text = (ROOT / "examples/my_player.py").read_text()
        start = 'This is the function to change."""\n'
        text = text.replace(start, start + "".join(f"    {line}\n" for line in first_lines))
        (self.folder / "pupil.py").write_text(text, encoding="utf-8-sig", newline="\r\n")
        return "pupil.py"

    def test_it_plays_every_game(self):
        for flags in ("--rule renju", "--opening swap2", "--game tictactoe", "--game nim --heaps 3,5,7"):
            with self.subTest(flags):
                done = self.arena(
                    self.pupil(["print('thinking')"]), "random", "--games", "20", "--json", *flags.split()
                )
                standings = json.loads(done.stdout)["standings"]
                self.assertEqual([row["forfeits"] for row in standings], [0, 0], done.stderr)
                if "nim" not in flags:
                    self.assertEqual(standings[0]["name"], "pupil.py")

    def test_it_runs_when_it_is_executable_with_any_first_line(self):
        script = self.folder / "pupil.py"
        for first_line in (b"", b"#!/usr/bin/env python3\n", b"#!/usr/bin/env python3\r\n"):
            with self.subTest(first_line):
                script.write_bytes(first_line + (ROOT / "examples/my_player.py").read_bytes())
                script.chmod(0o755)
                rated = json.loads(self.arena("pupil.py", "--game", "nim", "--games", "2", "--json").stdout)
                self.assertEqual(rated["forfeits"], 0)

    def test_the_secret_of_nim_is_rated_as_level_10(self):
        pupil = self.pupil(["return 0, (board.heaps[0] - 1) % 4 or 1"])
        rated = json.loads(self.arena(pupil, "--game", "nim", "--json").stdout)
        self.assertEqual((rated["level"], rated["forfeits"]), (10, 0))

    def test_a_mistake_is_shown(self):
        for line, shown in (("1 / 0", "ZeroDivisionError"), ("return 'h8'", "move returned 'h8', which is not")):
            with self.subTest(line):
                self.assertIn(shown, self.arena(self.pupil([line]), "--game", "nim", status=1).stderr)


class ModelPlayer(PlayerTest):
    def serve(self, reply):
        """Starts a mock whose answer is `reply(prompt)`. Returns its settings, and the list of requests it gets.

        A reply of None stands for a busy provider.
        """
        requests = []

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                requests.append((self.headers["Authorization"], body["model"]))
                content = reply(body["messages"][0]["content"])
                if content is None:
                    return self.send_error(429)
                self.send_response(200)
                self.end_headers()
                self.wfile.write(json.dumps({"choices": [{"message": {"content": content}}]}).encode())

            def log_message(self, *_):
                pass

        server = HTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=server.serve_forever).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        url = f"http://127.0.0.1:{server.server_port}/"
        return {"MODEL_URL": url, "MODEL_NAME": "mock", "MODEL_KEY": "secret"}, requests

    def standing(self, game, env):
        shutil.copy(ROOT / "examples/model_player.py", self.folder)
        done = self.arena(
            "model_player.py",
            "weights" if game == "gomoku" else "random",
            "--game",
            game,
            "--games",
            "2",
            "--json",
            env=env,
        )
        (row,) = (row for row in json.loads(done.stdout)["standings"] if row["name"] == "model_player.py")
        self.assertEqual(row["forfeits"], 0, done.stderr)
        return row

    def test_each_illegal_move_is_counted_and_asked_again(self):
        def wrong_at_first(prompt):
            legal = re.search(r"Legal moves: (\w+)", prompt)[1]
            return f"Not z99, then. I play **{legal.upper()}**." if "You answered z99" in prompt else "z99!"

        for game in ("gomoku", "tictactoe", "nim"):
            with self.subTest(game):
                env, requests = self.serve(wrong_at_first)
                self.assertEqual(self.standing(game, env)["counts"], {"illegal moves": len(requests) // 2})
                self.assertEqual(set(requests), {("Bearer secret", "mock")})

    def test_a_model_that_names_no_move_plays_by_chance(self):
        env, requests = self.serve(lambda _: "What a fine game.")
        counts = self.standing("nim", env)["counts"]
        self.assertEqual(counts, {"illegal moves": len(requests), "moves left to chance": len(requests) // 3})

    def test_a_busy_provider_is_asked_again(self):
        env, requests = self.serve(lambda prompt: re.search(r"Legal moves: (\w+)", prompt)[1] if requests[1:] else None)
        self.assertEqual(self.standing("nim", env)["counts"], {})

    def test_it_says_what_to_set(self):
        done = self.arena(str(ROOT / "examples/model_player.py"), "--game", "nim", status=1)
        self.assertIn("Set MODEL_URL", done.stderr)
