"""Lets Schemathesis past the door: it cannot guess a key, an id, a token, a legal move or a model file.

Three of every four requests that name a game or a model are pointed at a real one.
"""

import itertools
import json
import os
import time
from urllib.request import Request, urlopen

import schemathesis

URL = os.environ["FUZZ_URL"]
KEY = {"X-Api-Key": os.environ["FUZZ_KEY"]}
HUMAN = {"type": "human"}
AI = {"type": "ai", "time_ms": 5}
GAMES = [
    {"game": "tictactoe", "moves": ["a1", "b2"]},
    {"game": "nim", "options": {"heaps": [3, 4]}, "moves": ["a1"], "reply": False},
    {"game": "gomoku", "options": {"rule": "renju"}, "players": [HUMAN, AI], "moves": ["h8"]},
    {"game": "tictactoe", "players": [HUMAN, HUMAN], "moves": ["a1", "a2", "b1", "b2", "c1"]},
    {"game": "gomoku", "options": {"size": 5}, "players": [AI, AI]},
]
MODELS = [{"game": "nim", "episodes": 5}, {"game": "tictactoe", "episodes": 2}]
# Valid but slow values are cut down, so that the run's time goes on many requests.
COSTLY = {"time_ms": (20, 10_000), "episodes": (20, 1_000_000), "wait_ms": (5, 60_000)}

requests = itertools.count()
trained = {}


def send(path, body=None):
    with urlopen(Request(URL + path, body and json.dumps(body).encode(), KEY), timeout=60) as answer:
        return answer.read()


def call(path, body=None):
    return json.loads(send(path, body))


def ready_model(index):
    if index not in trained:
        trained[index] = call("/v1/models", MODELS[index])
        while call(f"/v1/models/{trained[index]['id']}")["status"] in ("queued", "running"):
            time.sleep(0.05)
    return trained[index]


def cheapen(value):
    if isinstance(value, list):
        for item in value:
            cheapen(item)
    elif isinstance(value, dict):
        for name, (cheap, most) in COSTLY.items():
            if isinstance(value.get(name), int) and cheap < value[name] <= most:
                value[name] = cheap
        cheapen(list(value.values()))


@schemathesis.hook
def before_load_schema(context, raw_schema):
    """A stream's schema is that of each event's data, as client generators read it. Schemathesis wants the event's."""
    for path, method in [("/v1/games/{id}/events", "get"), ("/v1/analysis", "post")]:
        stream = raw_schema["paths"][path][method]["responses"]["200"]["content"]["text/event-stream"]
        data = {"type": "string", "contentMediaType": "application/json", "contentSchema": stream["schema"]}
        stream["schema"] = {"type": "object", "properties": {"data": data}}


@schemathesis.hook
def before_call(context, case, kwargs):
    turn = next(requests)
    case.headers.update(KEY)
    cheapen([case.body, case.query])
    if case.path == "/v1/review" and isinstance(case.body, dict):
        case.body.setdefault("time_ms", 5)
    if case.path.endswith(("{id}/hint", "{id}/review")):
        case.query = {"time_ms": 5, **(case.query or {})}
    if case.path == "/v1/models" and isinstance(case.body, dict):
        case.body.setdefault("episodes", 5)
    if case.path == "/v1/models/import" and turn % 4 != 0:
        case.body = send(f"/v1/models/{ready_model(turn % len(MODELS))['id']}/file")
    if case.path == "/v1/seeks" and isinstance(case.body, dict) and turn % 4 != 0:
        case.body.setdefault("ref", "fuzz")
    if "{id}" not in case.path or turn % 4 == 0:
        return

    if case.path.startswith("/v1/seeks"):
        case.path_parameters["id"] = call("/v1/seeks", {"game": "nim", "ref": "fuzz"})["id"]
        return

    if case.path.startswith("/v1/games"):
        target = call("/v1/games", GAMES[turn % len(GAMES)])
        if case.path.endswith("/moves") and isinstance(case.body, dict) and turn % 2 and target["legal_moves"]:
            case.body["move"] = target["legal_moves"][0]
    else:
        target = ready_model(turn % len(MODELS))
        if case.method.upper() == "DELETE":
            del trained[turn % len(MODELS)]
    case.path_parameters["id"] = target["id"]
    case.headers["Authorization"] = f"Bearer {target['token']}"


@schemathesis.hook
def after_call(context, case, response):
    if response.status_code < 300:
        with open("accepted.txt", "a") as accepted:
            print(case.operation.definition.raw["operationId"], file=accepted)
