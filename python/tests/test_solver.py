import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import inarow
from inarow import Agent, Board, PositionError, Solver

SCORES = [-5, -5, -2, -3, -4, -2, -2]


def test_every_form_of_a_position(solver):
    board = Board("4453")
    planes = board.to_array("pettingzoo")
    forms = [[3, 3, 4, 2], np.array([3, 3, 4, 2]), "4453", "d d e c", str(board), board, planes, planes.astype(bool)]
    forms += [{"board": board.to_array().ravel().tolist(), "mark": 1}, board.to_array("openspiel").ravel().tolist()]
    forms += [{"observation": planes, "action_mask": np.ones(7)}]
    forms += [{"observation": planes[..., ::-1], "action_mask": np.zeros(7)}]
    for form in forms:
        answer = solver.solve(form)
        assert (answer.score, answer.best, answer.winner, answer.win_in) == (-2, [2, 5, 6], "second", 18)
    assert solver.scores(iter(forms)).tolist() == [SCORES] * len(forms)
    assert [solver.solve(empty).best for empty in ([], "", Board())] == [[3]] * 3


def test_weak_scores_lines_and_masks(solver):
    assert solver.solve("4455", weak=True).score == 1
    assert Board([3, 3, 4, 4, *solver.solve("4455", line=True).line]).winner == "first"
    scores = solver.scores(["444444", "1212121", "1234567"], weak=True)
    assert scores[:2].tolist() == [[-1, 0, 1, None, 1, 0, -1], [None] * 7]
    assert scores[0].argmax() == 2
    assert solver.scores([]).shape == (0, 7)


def test_a_batch_larger_than_any_pipe_keeps_its_order(solver):
    games = inarow.positions(500, (1, 6))
    boards = np.tile(np.array([Board(game).to_array("pettingzoo") for game in games]), (40, 1, 1, 1))
    assert (solver.scores(boards, layout="pettingzoo") == np.tile(solver.scores(games), (40, 1))).all()


FLOATING = np.eye(6, 7, dtype=int) * (np.arange(6) == 0)[:, None]


@pytest.mark.parametrize(
    "bad, cause",
    [
        ("48", "off the 7x6"),
        ("40", "count from 1"),
        ("# x", "move 1"),
        ("44\n45", "more than one"),
        ("x,x,b,o,o,b,b,b,b", "not a position of"),
        ([3] * 7, "full"),
        ([7], "from 0 to 6"),
        ([1.5], "whole number"),
        (FLOATING, "floating"),
        (np.full((6, 7), np.nan), "value"),
        (np.zeros((5, 7)), "shape"),
        (None, "not a position"),
        ({}, "key"),
        (Board(game="tictactoe"), "mnk-3x3-3"),
    ],
)
def test_a_bad_position_gives_its_index_and_spoils_nothing(solver, bad, cause):
    with pytest.raises(PositionError, match=f"^position 5000: .*{cause}") as raised:
        solver.scores(["4"] * 5000 + [bad] + ["4"] * 9000)
    assert raised.value.index == 5000 and "--" not in str(raised.value)
    with pytest.raises(PositionError, match=cause):
        solver.solve(bad)
    assert solver.scores(["4453"]).tolist() == [SCORES]
    assert solver.solve("4453").score == -2


def test_a_bad_board_of_an_array_gives_its_index(solver):
    boards = np.zeros((9000, 6, 7), int)
    boards[8500] = FLOATING
    with pytest.raises(PositionError, match="^position 8500: a stone is floating"):
        solver.scores(boards)


def test_grade(solver):
    grades = solver.grade(["4453", "4453", "", ""], [2, 0, 0, 3])
    assert grades.verdicts.tolist() == ["best", "good", "blunder", "best"]
    assert (grades.best_rate, grades.good_rate, grades.blunder_rate) == (0.5, 0.75, 0.25)
    for move in (3, 7, -1):
        with pytest.raises(PositionError, match="^position 1: .*illegal"):
            solver.grade(["", "444444"], [3, move])
    with pytest.raises(ValueError, match="1 positions and 2 moves"):
        solver.grade([""], [3, 3])


def test_analyze_and_review(solver):
    with Solver("connect-12x7-4") as large:
        analysis = large.analyze([10, 11], depth=3)
        assert (analysis.result, analysis.score, sorted(analysis.moves)) == ("unknown", None, list(range(12)))
        assert analysis.moves[analysis.best[0]].estimate == analysis.estimate
        assert large.analyze([5, 5, 6, 6], seconds=0.05).best == [4, 7]
    judged = solver.review([3, 3, 4, 2])
    assert [move.verdict for move in judged] == ["best", "best", "blunder", "best"]
    assert (judged[2].move, judged[2].best, judged[2].after.score) == (4, [3], -2)
    with pytest.raises(PositionError, match="off the 7x6"):
        solver.review("48")


def test_cells_count_by_rows_without_gravity():
    with Solver("tictactoe") as solver, Agent(game="tictactoe") as agent:
        assert solver.solve([0, 3, 1, 4]).best == [2] == [agent([0, 3, 1, 4])]
        assert solver.scores([[4, 7]]).tolist() == [[2, 0, 2, 2, None, 2, 2, None, 2]]


def play(first, second):
    board, moves = Board(), []
    while not board.finished:
        moves.append((first, second)[board.ply % 2](board.to_array("pettingzoo")))
        board = board.play(moves[-1])
    return board.winner, moves


def test_agents_differ_by_level_and_repeat_by_seed():
    games = [play(Agent(20, seed, seconds=60), Agent(4, seed, seconds=60)) for seed in (1, 1, 2)]
    assert [winner for winner, _ in games] == ["first"] * 3
    assert games[0] == games[1] != games[2]
    for over, cause in [("1212121", "over"), ("48", "off the"), ("4\nquit", "move 2")]:
        with pytest.raises(PositionError, match=cause):
            Agent()(over)


def test_positions():
    assert sorted(inarow.positions(None, 1, symmetric=True)) == ["1", "2", "3", "4"]
    assert inarow.positions(9, (5, 9), 3, level=5) == inarow.positions(9, (5, 9), 3, level=5)
    with pytest.raises(ValueError, match="only 49"):
        inarow.positions(50, 2)


def test_the_examples_in_the_docs():
    page = (Path(__file__).parents[2] / "docs/python.md").read_text()
    examples = re.findall(r"```python\n([^`]*)```\n\n```text\n([^`]*)```", page)
    assert len(examples) >= 2
    for code, output in examples:
        assert subprocess.check_output([sys.executable, "-c", code], text=True) == output
