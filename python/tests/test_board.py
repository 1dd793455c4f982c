import json
import os
import random
import subprocess
import typing
import xml.etree.ElementTree as xml

import numpy as np
import pytest

from inarow import Board, Layout, PositionError, Solver


def random_boards(game, count):
    chance = random.Random(1)
    for _ in range(count):
        board, moves = Board(game=game), []
        for _ in range(chance.randrange(board.game.size + 1)):
            if not board.finished:
                moves.append(chance.choice(board.legal_moves))
                board = board.play(moves[-1])
        yield board, moves


def ask_the_program(game, lines, *flags):
    command = [os.environ["INAROW_BINARY"], "analyze", "--game", game, "--depth=1", "--hash=1", "--all", *flags]
    rows = subprocess.run([*command, "--output=jsonl"], input="\n".join(lines), text=True, capture_output=True).stdout
    return [json.loads(row) for row in rows.splitlines()]


@pytest.mark.parametrize("game", ["cfour", "tictactoe", "connect-12x5-5", "mnk-5x4-3"])
def test_the_rules_are_those_of_the_program(game):
    boards = list(random_boards(game, 200))
    lines = ["startpos moves " + " ".join(map(board.game.name_of, moves)) for board, moves in boards]
    for (board, moves), row in zip(boards, ask_the_program(game, lines), strict=True):
        assert board == Board(moves, game) == Board.from_array(board.to_array(), "kaggle", game)
        assert (board.finished, board.to_move) == (row["finished"], row["to_move"])
        assert Board.from_array(board.to_array(), "kaggle", game).winner == board.winner
        assert board.winner == (row["winner"] if board.finished else None)
        assert board.legal_moves == [board.game.move_of(move["move"]) for move in row["moves"]]


@pytest.mark.parametrize("layout", typing.get_args(Layout))
def test_a_layout_means_the_same_here_and_in_the_program(layout):
    boards = [board for board, _ in random_boards("cfour", 100)]
    arrays = [board.to_array(layout) for board in boards]
    assert [Board.from_array(array.astype(np.float32).ravel(), layout) for array in arrays] == boards
    if layout != "bottom-up":
        assert [Board.from_array(array) for array in arrays] == boards
    theirs = ask_the_program("cfour", [json.dumps(array.tolist()) for array in arrays], "--layout", layout)
    ours = ask_the_program("cfour", [board.fen for board in boards])
    assert [row["moves"] for row in theirs] == [row["moves"] for row in ours]


def test_a_board_with_two_readings_needs_its_layout():
    array = [[1, 0, -1], [-1, 1, 0], [0, -1, 1]]
    with Solver("mnk-3x3-4") as solver:
        with pytest.raises(PositionError, match='layout="alphazero" or layout="pgx"'):
            solver.solve(array)
        assert solver.solve(array, layout="pgx").best == [2, 3, 7]


def test_a_board_refuses_what_is_illegal():
    for moves, cause in [([3] * 7, "move 7: column 3 is full"), ("40", "move 2: -1 is off"), ("12121213", "over")]:
        with pytest.raises(PositionError, match=cause):
            Board(moves)


def test_the_picture_has_every_stone():
    fills = [shape.get("fill") for shape in xml.fromstring(Board("445")._repr_svg_()) if shape.tag.endswith("circle")]
    assert sorted(fills.count(fill) for fill in set(fills)) == [1, 2, 39]
