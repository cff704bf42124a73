"""A chat bot's loop: each line of input is a message, and no move is lost or played twice on a bad network.

Usage: python3 examples/chat_bot.py [URL]      then type takes, such as 2
"""

import json
import os
import sys
import time
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

SERVER = sys.argv[1] if len(sys.argv) > 1 else "http://localhost:8080"
ATTEMPTS = 6


def post(path: str, body: object, headers: dict[str, str]) -> Any:
    """Returns the game, or a problem with its `code`. Sends the same request again until one of them arrives."""
    request = Request(SERVER + path, json.dumps(body).encode(), headers)
    for attempt in range(ATTEMPTS):
        wait = 0.1 * 2**attempt
        try:
            with urlopen(request, timeout=30) as answer:
                return json.load(answer)
        except HTTPError as refusal:
            if refusal.code != 429 and refusal.code < 500:
                return json.load(refusal)
            wait = float(refusal.headers.get("Retry-After", wait))
        except (OSError, HTTPException):
            pass  # The move may or may not have been played. `version` makes it safe to ask again.
        time.sleep(wait)
    sys.exit(f"{SERVER} does not answer. Is the server running?")


class Chat:
    """One conversation's game. A real bot keeps the id, token and version for each channel."""

    def __init__(self) -> None:
        self.game = post("/v1/games", {"game": "nim"}, {"X-Api-Key": os.environ.get("COUNTERPLAY_API_KEY", "")})
        if "code" in self.game:
            sys.exit(self.game["detail"])
        self.auth = {"Authorization": f"Bearer {self.game['token']}"}

    def respond(self, message: str) -> str:
        move = {"move": message, "version": self.game["version"]}
        answer = post(f"/v1/games/{self.game['id']}/moves", move, self.auth)
        if answer.get("code") == "stale_version":
            answer = answer["game"]  # An earlier attempt got through, and this is the game that it left.
        elif "code" in answer:
            return str(answer["detail"])
        self.game = answer
        reply = answer["last_reply"]
        return (f"I play {reply['move']}. {reply['text']}\n" if reply else "") + self.prompt()

    def prompt(self) -> str:
        if result := self.game["result"]:
            return "Game over: " + ("you win." if result["winner"] == 0 else "I win.")
        return f"Stones left: {self.game['board']['heaps'][0]}. Take 1 to 3; whoever takes the last one loses."


chat = Chat()
print(chat.prompt())
for line in sys.stdin:
    print(chat.respond(line.strip()))
    if chat.game["status"] == "finished":
        break
