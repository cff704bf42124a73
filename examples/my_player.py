"""A player for gomoku, tic-tac-toe and Nim. Copy this file, change `move`, and rate it:

counterplay arena my_player.py
counterplay arena my_player.py --game tictactoe
counterplay arena my_player.py --game nim
"""

import contextlib
import json
import random
import sys
from dataclasses import dataclass
from typing import Any

Move = tuple[int, int]


@dataclass
class Board:
    game: str  # "gomoku", "tictactoe" or "nim".
    options: dict[str, Any]  # The rules, such as options["misere"] in Nim.
    legal_moves: list[Move]  # Each is (row, column), or in Nim (heap, stones to take). Places count from 0.
    rows: list[str]  # The top row comes first. rows[row][column] is "x", "o" or "." for an empty cell.
    me: str  # Your mark, "x" or "o".
    heaps: list[int]  # In Nim, the stones left in each heap.


def move(board: Board) -> Move:
    """Returns one of board.legal_moves. This is the function to change."""
    if board.game == "nim":
        return random.choice(board.legal_moves)

    def longest_line(cell: Move) -> int:
        """The most stones of one colour that a stone on this cell would join or block."""
        directions = [(0, 1), (1, 0), (1, 1), (1, -1)]
        return max(
            run(board, cell, down, right, mark) + run(board, cell, -down, -right, mark)
            for down, right in directions
            for mark in "xo"
        )

    random.shuffle(board.legal_moves)
    return max(board.legal_moves, key=longest_line)


def run(board: Board, cell: Move, down: int, right: int, mark: str) -> int:
    """Counts the unbroken stones of `mark` next to a cell, in one direction."""
    row, column = cell[0] + down, cell[1] + right
    if 0 <= row < len(board.rows) and 0 <= column < len(board.rows) and board.rows[row][column] == mark:
        return 1 + run(board, (row, column), down, right, mark)
    return 0


# The rest talks to the arena, and needs no change.


def answer(question: dict[str, Any]) -> str:
    if words := [name for name in question["legal_moves"] if not name[1:].isdigit()]:
        return str(random.choice(words))  # A choice of colour, under --opening swap2.
    rows = question["board"].get("rows", [])
    names = {}
    for name in question["legal_moves"]:
        letter, number = ord(name[0]) - ord("a"), int(name[1:])
        names[(len(rows) - number, letter) if rows else (letter, number)] = name
    heaps = question["board"].get("heaps", [])
    board = Board(question["game"], question["options"], list(names), rows, question.get("you", ""), heaps)
    # What `move` prints goes to the error output, which the arena shows after a crash.
    with contextlib.redirect_stdout(sys.stderr):
        chosen = move(board)
    if not isinstance(chosen, (tuple, list)) or tuple(chosen) not in names:
        sys.exit(f"move returned {chosen!r}, which is not one of board.legal_moves")
    return str(names[chosen[0], chosen[1]])


if __name__ == "__main__":
    for line in sys.stdin:
        if line.startswith("START"):
            print("JSON", flush=True)
        elif line.startswith("END"):
            break
        else:
            print("MOVE", answer(json.loads(line)), flush=True)
