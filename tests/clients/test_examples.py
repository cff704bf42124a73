import json
import sys
import threading
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, HTTPServer

from support import ROOT, ServerTest

EXAMPLES = {
    "play.sh": "sh",
    "play.py": sys.executable,
    "play.mjs": "node",
    "chat_bot.py": sys.executable,
}
KEY = {"COUNTERPLAY_API_KEY": "open-sesame"}


class LossyProxy(BaseHTTPRequestHandler):
    """Refuses the first move as busy, then passes every move on and loses each answer that accepts one."""

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        is_move = self.path.endswith("/moves")
        if is_move and not self.server.was_busy:
            self.server.was_busy = True
            return self.answer(503, b'{"code": "busy"}')
        upstream = HTTPConnection(self.server.upstream)
        upstream.request("POST", self.path, body, dict(self.headers))
        response = upstream.getresponse()
        answer = response.read()
        upstream.close()
        if is_move and response.status == 200:
            self.server.lost.append(json.loads(answer))
        else:
            self.answer(response.status, answer)

    def answer(self, status, body):
        self.send_response(status)
        self.send_header("Retry-After", "0")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class Examples(ServerTest):
    flags = ("--api-key", KEY["COUNTERPLAY_API_KEY"])

    def run_example(self, name, url, **how):
        return self.run_command(EXAMPLES[name], ROOT / "examples" / name, url, **how)

    def test_each_plays_a_whole_game(self):
        for name in EXAMPLES:
            with self.subTest(name):
                self.assertIn("Game over: ", self.run_example(name, self.url, stdin="1\n" * 5, env=KEY))

    def test_each_repeats_the_servers_refusal(self):
        for name in EXAMPLES:
            with self.subTest(name):
                output = self.run_example(name, self.url, env={"COUNTERPLAY_API_KEY": "wrong"}, succeeds=False)
                self.assertIn("X-Api-Key", output)

    def test_the_bot_plays_each_message_once_when_answers_are_lost(self):
        proxy = HTTPServer(("127.0.0.1", 0), LossyProxy)
        proxy.upstream, proxy.was_busy, proxy.lost = self.url.removeprefix("http://"), False, []
        threading.Thread(target=proxy.serve_forever).start()
        self.addCleanup(proxy.server_close)
        self.addCleanup(proxy.shutdown)

        url = f"http://127.0.0.1:{proxy.server_port}"
        output = self.run_example("chat_bot.py", url, stdin="2\nhello\n1\n1\n", env=KEY)

        self.assertEqual(proxy.lost[-1]["moves"], ["a2", "a3", "a1", "a3", "a1"])
        self.assertEqual(output.count("I play a3."), 2)
        self.assertIn('"hello"', output)
        self.assertIn("Game over: I win.", output)
