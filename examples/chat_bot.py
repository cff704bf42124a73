"""A gomoku bot for a chat with many users. It stores nothing: the server knows each user's game, results and level.

Usage: COUNTERPLAY_APP_SECRET=... python3 examples/chat_bot.py [URL]
Each line of input is a message, such as `ann: h8`. docs/apps.md shows how to run it.
"""

import json
import logging
import os
import sys
import time
import uuid
from collections.abc import Callable
from http.client import HTTPException
from threading import Thread
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import Request, urlopen

SERVER = sys.argv[1] if len(sys.argv) > 1 else "http://localhost:8080"
SECRET = os.environ.get("COUNTERPLAY_APP_SECRET", "")
ATTEMPTS = 6
CLOCK = {"move_ms": 3 * 24 * 3600 * 1000}
HELP = "Say new, a cell such as h8, hint, board, resign, again, stats or forget."
CROSSED = "Another message came first, so this one was not played. Send it again if you still want to.\n"
LAPSES = {"timeout": "your time ran out, so I win", "aborted": "it never started, so it does not count"}

Json = dict[str, Any]


class Refusal(Exception):
    """The server's problem document. Its `detail` is fit to show to the user."""

    def __init__(self, problem: Json) -> None:
        super().__init__(problem["detail"])
        self.problem = problem


def call(method: str, path: str, body: Json | None = None) -> Any:
    """Sends the same request until it is answered. A create's Idempotency-Key and a move's `version` make that safe."""
    headers = {"X-Api-Key": SECRET, "Idempotency-Key": str(uuid.uuid4())}
    data = None if body is None else json.dumps(body).encode()
    request = Request(f"{SERVER}/v1{path}", data, headers, method=method)
    for attempt in range(ATTEMPTS):
        wait = 0.1 * 2**attempt
        try:
            with urlopen(request, timeout=30) as answer:
                return json.load(answer) if answer.headers.get_content_subtype() == "json" else answer.read().decode()
        except HTTPError as refusal:
            if refusal.code != 429 and refusal.code < 500:
                raise Refusal(json.load(refusal)) from None
            wait = float(refusal.headers.get("Retry-After", wait))
        except (OSError, HTTPException):
            pass  # It may or may not have been carried out.
        time.sleep(wait)
    raise Refusal({"code": "no_answer", "detail": "The game server does not answer. Try again later."})


def write(game: Json, action: str, **fields: object) -> str:
    """Changes the game once, however often the request has to be sent, and shows it."""
    try:
        return show(call("POST", f"/games/{game['id']}/{action}?view=compact", {**fields, "version": game["version"]}))
    except Refusal as refusal:
        if refusal.problem["code"] != "stale_version":
            raise
        now: Json = refusal.problem["game"]
    # Either an earlier attempt of this request got through, or another message came first. The game tells which.
    if action == "resign":
        is_done = bool(now["result"]) and now["result"]["reason"] == "resignation"
    else:
        is_done = now["moves"][len(game["moves"]) :][:1] == [fields["move"]]
    return ("" if is_done else CROSSED) + show(now)


def latest_game(ref: str) -> Json | None:
    games: list[Json] = call("GET", f"/games?ref={ref}&game=gomoku&limit=1&view=compact")["games"]
    return games[0] if games else None


def start(user: str) -> Json:
    players = [{"type": "human", "ref": user, "name": user[:64]}, {"type": "ai", "adaptive": True}]
    game: Json = call("POST", "/games?view=compact", {"game": "gomoku", "players": players, "clock": CLOCK})
    return game


def show(game: Json) -> str:
    seat = [player["type"] for player in game["players"]].index("human")
    lines = [call("GET", f"/games/{game['id']}/board.txt").rstrip()]
    result = game["result"]
    reason = result and result["reason"]
    if not result and game["turn"] != seat:
        # A busy server stores the user's move, and plays the reply a few seconds later.
        return f"{lines[0]}\nI am still thinking. Say board in a moment."
    if (reply := game["last_reply"]) and reason != "resignation" and reason not in LAPSES:
        lines.append(f"I play {reply['move']}. {reply['text']}")
    if result:
        verdict = LAPSES.get(reason) or {None: "a draw", seat: "you win"}.get(result["winner"], "I win")
        lines.append(f"Game over: {verdict}. Say again for a rematch.")
    else:
        lines.append(f"Your move, as {'XO'[seat]}. I play at strength {game['players'][1 - seat]['strength']}.")
    return "\n".join(lines)


def stats(ref: str) -> str:
    totals = call("GET", f"/players/{ref}")["games"].get("gomoku")
    if not totals:
        return "You have not finished a game yet."
    return "Won {won}, drawn {drawn}, lost {lost}. Your strength is about {strength}.".format(**totals)


def respond(user: str, message: str) -> str:
    """The bot's whole logic. Call it from any chat service's handler, with that service's id for the user."""
    ref = quote(user, safe="")
    game = latest_game(ref)
    match message.strip().lower():
        case "stats":
            return stats(ref)
        case "forget":
            call("DELETE", f"/players/{ref}")
            return "Your id and name are erased from your games."
        case "new" if game and game["status"] == "active":
            return "Finish this game first, or resign.\n" + show(game)
        case "new":
            return show(start(user))
        case word if not game or word in ("", "help"):
            return HELP
        case "board":
            return show(game)
        case "hint":
            hint = call("GET", f"/games/{game['id']}/hint")
            return f"Try {hint['move']}. {hint['text']}"
        case "resign":
            return write(game, "resign")
        case "again":
            return show(call("POST", f"/games/{game['id']}/rematch?view=compact", {}))
        case cell:
            return write(game, "moves", move=cell)


def tell(post: Callable[[str, str], None], user: str, text: str) -> None:
    """One user who cannot be reached must not end the news for all the others."""
    try:
        post(user, text)
    except Exception:
        logging.getLogger(__name__).exception("could not post a message")


def follow(post: Callable[[str, str], None]) -> None:
    """Tells users, unasked, when their time has run out. One waiting request watches all the games."""
    query = ""
    while True:
        try:
            feed = call("GET", f"/changes{query}")
            for change in feed["changes"]:
                if change["result"] and change["result"]["reason"] in LAPSES:
                    for user in filter(None, change["refs"]):
                        # A rematch changes the old game once more, and that is no news.
                        game = latest_game(quote(user, safe=""))
                        if game and game["id"] == change["id"]:
                            tell(post, user, show(game))
            query = f"?after={feed['next']}&wait_ms=25000"
        except Refusal as refusal:
            if refusal.problem["code"] == "cursor_expired":
                query = ""
            time.sleep(5)


def post(user: str, text: str) -> None:
    # The newline is part of the one write, so that two threads' messages do not mix.
    print(f"@{user}\n{text}\n", end="", flush=True)


def main() -> None:
    Thread(target=follow, args=[post], daemon=True).start()
    for line in sys.stdin:
        user, _, message = line.rpartition(":")
        user = user.strip() or "you"
        try:
            answer = respond(user, message)
        except Refusal as refusal:
            if refusal.problem["code"] == "unauthorized":
                sys.exit(f"{refusal}. Set COUNTERPLAY_APP_SECRET to the secret of one of the server's --app-key.")
            answer = str(refusal)
        post(user, answer)


if __name__ == "__main__":
    main()
