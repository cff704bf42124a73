"""Lets a language model play gomoku, tic-tac-toe or Nim in the arena, and counts its illegal moves.

`ask_model` calls a chat completions API, which most providers and local servers offer:

export MODEL_URL=https://your-provider.example/v1/chat/completions MODEL_NAME=... MODEL_KEY=...
counterplay arena model_player.py,time-ms=120000 --game tictactoe --games 20
"""

import json
import os
import random
import re
import sys
import time
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

TRIES = 3
GOALS = {
    "gomoku": "Five in a row win.",
    "tictactoe": "Three in a row win.",
    "nim": "The move b2 takes two stones from heap b. If misere is true, whoever moves last loses, and otherwise wins.",
}


def ask_model(prompt: str) -> str:
    """Returns the model's reply. To use another API, change only this function."""
    if "MODEL_URL" not in os.environ:
        sys.exit("Set MODEL_URL to a chat completions API, with MODEL_NAME and MODEL_KEY, or change ask_model.")
    body = {"model": os.environ.get("MODEL_NAME", ""), "messages": [{"role": "user", "content": prompt}]}
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {os.environ.get('MODEL_KEY', '')}"}
    request = Request(os.environ["MODEL_URL"], json.dumps(body).encode(), headers)
    pauses = [1, 4, 16]
    while True:
        try:
            with urlopen(request, timeout=120) as answer:
                return str(json.load(answer)["choices"][0]["message"]["content"])
        except HTTPError as error:
            # A busy provider is not the model's fault, so it should not cost the game.
            if not pauses or not (error.code == 429 or error.code >= 500):
                raise
            time.sleep(pauses.pop(0))


def describe(question: dict[str, Any]) -> str:
    game, board = question["game"], question["board"]
    lines = [f"You are playing {game}, with the options {json.dumps(question['options'])}. {GOALS[game]}"]
    if rows := board.get("rows"):
        lines += [f"{len(rows) - index:2} {' '.join(row)}" for index, row in enumerate(rows)]
        lines.append("   " + " ".join(chr(ord("a") + column) for column in range(len(rows))))
        lines.append(f"You are {question['you']}.")
    else:
        lines += [f"Heap {chr(ord('a') + index)} has {stones} stones." for index, stones in enumerate(board["heaps"])]
    lines.append(f"Moves so far: {' '.join(question['moves']) or 'none'}")
    lines.append(f"Legal moves: {' '.join(question['legal_moves'])}")
    lines.append("End your reply with your move.")
    return "\n".join(lines)


def choose(question: dict[str, Any]) -> str:
    """Asks the model until it names a legal move. The arena adds up each COUNT line, and reports the totals."""
    legal: list[str] = question["legal_moves"]
    prompt = describe(question)
    for _ in range(TRIES):
        words: list[str] = re.findall(r"[a-z0-9_]+", ask_model(prompt).lower())
        moves = [word for word in words if word in legal or re.fullmatch(r"[a-z]\d+", word)]
        if moves and moves[-1] in legal:
            return moves[-1]
        print("COUNT illegal moves")
        prompt += f"\nYou answered {moves[-1] if moves else 'with no move'}, which is not legal. Try again."
    print("COUNT moves left to chance")
    return random.choice(legal)


if __name__ == "__main__":
    for line in sys.stdin:
        if line.startswith("START"):
            print("JSON", flush=True)
        elif line.startswith("END"):
            break
        else:
            print("MOVE", choose(json.loads(line)), flush=True)
