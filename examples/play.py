"""Plays a whole game of tic-tac-toe with random moves, using only the standard library.

Usage: python3 examples/play.py [URL]
"""

import json
import os
import random
import sys
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

SERVER = sys.argv[1] if len(sys.argv) > 1 else "http://localhost:8080"


def post(path: str, body: object, headers: dict[str, str]) -> Any:
    try:
        with urlopen(Request(SERVER + path, json.dumps(body).encode(), headers), timeout=30) as answer:
            return json.load(answer)
    except HTTPError as refusal:
        sys.exit(json.load(refusal)["detail"])


game = post("/v1/games", {"game": "tictactoe"}, {"X-Api-Key": os.environ.get("COUNTERPLAY_API_KEY", "")})
auth = {"Authorization": f"Bearer {game['token']}"}

while game["status"] == "active":
    move = random.choice(game["legal_moves"])
    game = post(f"/v1/games/{game['id']}/moves", {"move": move}, auth)
    print(f"You: {move}")
    if reply := game["reply"]:
        print(f"AI:  {reply['move']}. {reply['text']}")

print(*game["board"]["rows"], sep="\n")
print("Game over:", {0: "you win.", 1: "the AI wins.", None: "a draw."}[game["result"]["winner"]])
