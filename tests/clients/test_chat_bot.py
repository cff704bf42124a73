import json
import os
import subprocess
import sys
import threading
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.request import ProxyHandler, Request, build_opener

from support import ROOT, ServerTest


class LossyProxy(BaseHTTPRequestHandler):
    """Refuses the first write as busy, then passes each one on and loses the first answer to it."""

    def do_GET(self):
        # This proxy serves one request at a time, so it cannot let the feed wait.
        if self.path.startswith("/v1/changes"):
            return self.answer(404, "application/json", b'{"code": "not_found", "detail": ""}')
        self.answer(*self.forward(None))

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if not self.server.was_busy:
            self.server.was_busy = True
            return self.answer(503, "application/json", b'{"code": "busy"}')
        status, kind, answer = self.forward(body)
        key = self.headers["Idempotency-Key"]
        if status < 300 and key not in self.server.lost:
            self.server.lost[key] = json.loads(answer)
        else:
            self.answer(status, kind, answer)

    def forward(self, body):
        upstream = HTTPConnection(self.server.upstream)
        upstream.request(self.command, self.path, body, dict(self.headers))
        response = upstream.getresponse()
        answer = response.read()
        upstream.close()
        return response.status, response.headers["Content-Type"], answer

    def answer(self, status, kind, body):
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Retry-After", "0")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class CrossingProxy(LossyProxy):
    """Lets another message's move reach the game just before each write."""

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        path, self.path = self.path, self.path.replace("/resign", "/moves")
        other = json.dumps({"move": self.server.others.pop()})
        self.headers.replace_header("Content-Length", str(len(other)))
        self.forward(other)
        self.path = path
        self.headers.replace_header("Content-Length", str(len(body)))
        self.answer(*self.forward(body))


class ChatBot(ServerTest):
    flags = ("--app-key", "chat=open-sesame")

    def say(self, *messages, url=None, secret="open-sesame", succeeds=True):
        """Each call is a new process, so nothing can be remembered."""
        command = (sys.executable, ROOT / "examples/chat_bot.py", url or self.url)
        env = {"COUNTERPLAY_APP_SECRET": secret}
        return self.run_command(*command, stdin="\n".join(messages), env=env, succeeds=succeeds)

    def test_each_user_has_a_game_and_results_of_their_own(self):
        self.assertIn("Say new", self.say("ann/1: h8"))
        self.assertEqual(self.say("ann/1: new", "bob: new", "ann/1: h8", "bob: H8").count("Your move, as X"), 4)
        self.assertIn("h8 is taken", self.say("bob: h8"))
        self.assertIn("Try ", self.say("bob: hint"))
        self.assertIn("Game over: I win.", self.say("ann/1: resign"))
        self.assertIn("Your move, as O", self.say("ann/1: again"))
        self.assertIn("lost 1", self.say("ann/1: stats"))
        self.assertIn("not finished a game", self.say("bob: stats"))
        self.assertIn("not finished a game", self.say("ann/1: forget", "ann/1: stats"))

    def test_it_repeats_the_servers_refusal(self):
        self.assertIn("X-Api-Key", self.say("new", secret="wrong", succeeds=False))

    def post(self, path, body):
        request = Request(f"{self.url}/v1{path}", json.dumps(body).encode(), {"X-Api-Key": "open-sesame"})
        with build_opener(ProxyHandler({})).open(request) as answer:
            return json.load(answer)

    def start_game(self, user, clock):
        players = [{"type": "human", "ref": user}, {"type": "ai", "level": 1}]
        return self.post("/games", {"game": "gomoku", "players": players, "clock": clock})["id"]

    def test_it_tells_a_user_once_and_unasked_that_their_time_ran_out(self):
        command = (sys.executable, ROOT / "examples/chat_bot.py", self.url)
        env = os.environ | {"COUNTERPLAY_APP_SECRET": "open-sesame", "no_proxy": "127.0.0.1"}
        bot = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=env, text=True)
        self.addCleanup(bot.communicate)
        watchdog = threading.Timer(60, bot.kill)
        watchdog.start()
        self.addCleanup(watchdog.cancel)

        def read_until(text):
            heard = ""
            while text not in heard:
                line = bot.stdout.readline()
                self.assertTrue(line, f"the bot never said {text!r}: {heard}")
                heard += line
            return heard

        print("slow/1: help", file=bot.stdin, flush=True)
        read_until("Say new")
        game = self.start_game("slow/1", {"move_ms": 300})
        self.post(f"/games/{game}/moves", {"move": "h8"})
        self.assertRegex(read_until("Game over"), r"(?s)^@slow/1\n.*your time ran out, so I win")

        self.post(f"/games/{game}/rematch", {})
        self.start_game("absent", {"move_ms": 60_000, "first_move_ms": 1000})
        self.assertRegex(read_until("Game over"), r"(?s)^@absent\n.*it never started")

    def test_it_does_not_ask_for_a_move_while_its_reply_is_due(self):
        game = self.start_game("early", {"move_ms": 60_000})
        answer = self.post(f"/games/{game}/moves", {"move": "h8", "reply": False})
        program = "import chat_bot, json, sys; print(chat_bot.show(json.load(sys.stdin)))"
        env = {"COUNTERPLAY_APP_SECRET": "open-sesame", "PYTHONPATH": str(ROOT / "examples")}
        shown = self.run_command(sys.executable, "-c", program, self.url, stdin=json.dumps(answer), env=env)
        self.assertIn("I am still thinking", shown)

    def proxy(self, handler):
        proxy = HTTPServer(("127.0.0.1", 0), handler)
        proxy.upstream = self.url.removeprefix("http://")
        threading.Thread(target=proxy.serve_forever).start()
        self.addCleanup(proxy.server_close)
        self.addCleanup(proxy.shutdown)
        return proxy

    def test_a_message_that_crosses_another_is_not_dropped_in_silence(self):
        self.say("quick: new")
        proxy = self.proxy(CrossingProxy)
        proxy.others = ["o15", "a1"]
        output = self.say("quick: h8", "quick: resign", url=f"http://127.0.0.1:{proxy.server_port}")
        self.assertEqual(output.count("Another message came first"), 2)
        self.assertNotIn("Game over", output)

    def test_each_message_acts_once_when_answers_are_lost(self):
        proxy = self.proxy(LossyProxy)
        proxy.was_busy = False
        proxy.lost = {}

        output = self.say("new", "h8", "hello", "resign", "stats", url=f"http://127.0.0.1:{proxy.server_port}")

        self.assertEqual([len(game["moves"]) for game in proxy.lost.values()], [0, 2, 2])
        self.assertEqual(len({game["id"] for game in proxy.lost.values()}), 1)
        self.assertIn('"hello"', output)
        self.assertNotIn("Another message", output)
        self.assertIn("Won 0, drawn 0, lost 1.", output)
