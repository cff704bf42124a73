"""Plays each game through a client generated from openapi.yaml, with typed options, boards and moves.

Usage:
    pip install openapi-python-client
    openapi-python-client generate --path openapi.yaml --meta none --output-path counterplay_client
    PYTHONPATH=. python3 examples/generated_client.py [URL]
"""

import os
import sys

from counterplay_client import AuthenticatedClient
from counterplay_client import models as m
from counterplay_client.api.games import create_game, play_move

SERVER = sys.argv[1] if len(sys.argv) > 1 else "http://localhost:8080"


def first_move(board: m.TicTacToeBoard | m.GomokuBoard | m.NimBoard) -> m.Cell | m.Take:
    if isinstance(board, m.NimBoard):
        return m.Take(heap=board.heaps.index(max(board.heaps)), take=1)
    row, col = divmod("".join(board.rows).index("."), len(board.rows))
    return m.Cell(row=row, col=col)


def play(request: m.TicTacToeNewGame | m.GomokuNewGame | m.NimNewGame) -> None:
    key = os.environ.get("COUNTERPLAY_API_KEY", "none")
    with AuthenticatedClient(SERVER, key, prefix="", auth_header_name="X-Api-Key") as client:
        game = create_game.sync(client=client, body=request)
    if game is None or isinstance(game, m.Problem):
        sys.exit(game.detail if game else "The answer is not in the spec.")

    if not isinstance(game.token, str):
        sys.exit("A game that a person's token starts has no token of its own.")

    board, result = game.board, game.result
    with AuthenticatedClient(SERVER, game.token) as client:
        while result is None:
            played = play_move.sync(game.id, client=client, body=m.MoveRequest(move=first_move(board)))
            if played is None or isinstance(played, m.Problem):
                sys.exit(played.detail if played else "The answer is not in the spec.")
            if played.reply:
                print(f"AI: {played.reply.move}. {played.reply.text}")
            board, result = played.board, played.result
    print(f"Game over: {game.game}, winner {result.winner}, by {result.reason}.")


play(m.TicTacToeNewGame(game=m.TicTacToeName.TICTACTOE))
play(m.GomokuNewGame(game=m.GomokuName.GOMOKU, options=m.GomokuOptions(size=9, rule=m.GomokuOptionsRule.STANDARD)))
play(m.NimNewGame(game=m.NimName.NIM, options=m.NimOptions(heaps=[3, 4, 5], max_take=None, misere=False)))
