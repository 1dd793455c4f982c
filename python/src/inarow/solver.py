import contextlib
import json
from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import ArrayLike

from . import results
from .child import Children, run
from .errors import EngineError, PositionError
from .game import Game
from .layouts import Layout
from .position import Position, to_chunks, to_line, to_text
from .results import Analysis, Grades, Judgement

Scores = np.ma.MaskedArray[tuple[int, int], np.dtype[np.int8]]

_VALUE_FIELDS = "score,result,winner,win_in,estimate,best"


class Solver:
    """Exact values of one game's positions. Use it in a with block, or call close.

    It uses all cores unless threads says otherwise. Each kind of call has a process of its own,
    which keeps up to hash MiB of proofs from one call to the next.
    """

    def __init__(self, game: Game | str = "cfour", threads: int | None = None, hash: int = 64) -> None:
        if hash < 1 or threads is not None and not 1 <= threads <= 256:
            raise ValueError("hash is at least 1 (MiB), and threads from 1 to 256")
        self.game = Game.of(game)
        self._flags = (f"--game={self.game}", f"--hash={hash}", *([f"--threads={threads}"] if threads else []))
        self._children = Children()

    def __enter__(self) -> "Solver":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Ends the processes. A later call would start them again."""
        self._children.close()

    def _command(self, fields: str, weak: bool) -> tuple[str, ...]:
        return ("solve", *self._flags, "--input=json", f"--fields={fields}", f"--weak={str(bool(weak)).lower()}")

    def solve(
        self, position: Position, *, layout: Layout | None = None, weak: bool = False, line: bool = False
    ) -> Analysis:
        """Proves a position's score and best moves: with weak, only the outcome; with line, perfect play too."""
        question = to_line(self.game, position, layout)
        with self._children.use(self._command(_VALUE_FIELDS + ",line" * line, weak)) as child:
            child.send(question)
            row = json.loads(child.read())
        if "error" in row:
            raise PositionError(row["error"])
        return results.analysis_of(self.game, row)

    def scores(self, positions: Iterable[Position], *, layout: Layout | None = None, weak: bool = False) -> Scores:
        """Returns the score of each move of each position, or with weak its sign. Illegal moves are masked.

        The positions are an array whose first axis counts them, or any iterable.
        """
        tables = np.concatenate([np.empty((0, self.game.actions), np.int8), *self._tables(positions, layout, weak)])
        return np.ma.MaskedArray(tables, tables == _ILLEGAL)  # type: ignore[no-untyped-call]

    def _tables(self, positions: Iterable[Position], layout: Layout | None, weak: bool) -> Iterator[ArrayLike]:
        done, actions = 0, self.game.actions
        with (
            self._children.use(self._command("scores", weak)) as child,
            contextlib.closing(child.stream(to_chunks(self.game, positions, layout))) as answers,
        ):
            for rows in answers:
                text = b"".join(rows)
                if b"error" in text or text.count(b",") != len(rows) * (actions - 1):
                    index = next(i for i, row in enumerate(rows) if b"error" in row or row.count(b",") != actions - 1)
                    cause = json.loads(rows[index]).get("error", f"it is not a position of {self.game}")
                    raise PositionError(cause, done + index)
                numbers = text.replace(b"null", b"%d" % _ILLEGAL).translate(_ONLY_NUMBERS, b'{"scores":[]}')
                done += len(rows)
                if rows:
                    yield np.fromstring(numbers, np.int8, sep=" ").reshape(-1, actions)

    def grade(self, positions: Iterable[Position], moves: ArrayLike, *, layout: Layout | None = None) -> Grades:
        """Judges the move that was played in each position."""
        played = np.asarray(moves).reshape(-1)
        if played.size and played.dtype.kind not in "iu":
            raise ValueError("the moves must be whole numbers")
        scores = np.asarray(self.scores(positions, layout=layout))
        if len(played) != len(scores) or not len(played):
            raise ValueError(f"there are {len(scores)} positions and {len(played)} moves")
        after = scores[np.arange(len(played)), played.clip(0, self.game.actions - 1)]
        for index in np.flatnonzero((after == _ILLEGAL) | (played < 0) | (played >= self.game.actions))[:1].tolist():
            raise PositionError(f"the move {played[index]} is illegal", index)
        before = scores.max(axis=1)
        best, good = after == before, np.sign(after) == np.sign(before)
        verdicts = np.array(["blunder", "good", "best"])[good.astype(np.int8) + best]
        return Grades(verdicts, float(best.mean()), float(good.mean()), float((~good).mean()))

    def analyze(
        self,
        position: Position,
        *,
        layout: Layout | None = None,
        seconds: float | None = None,
        depth: int | None = None,
        nodes: int | None = None,
    ) -> Analysis:
        """Values a position and each move within a limit, one second by default. What is not proved is estimated."""
        row = self._run("analyze", to_text(self.game, position, layout), "--all", *_limits(seconds, depth, nodes))
        return results.analysis_of(self.game, json.loads(row))

    def review(
        self, game: Position, *, seconds: float | None = None, depth: int | None = None, nodes: int | None = None
    ) -> list[Judgement]:
        """Judges each move of a game: a list of moves, or text such as PGN. The limits are for each position."""
        row = self._run("review", to_text(self.game, game, None), *_limits(seconds, depth, nodes))
        return [results.judgement_of(self.game, move) for move in json.loads(row)["moves"]]

    def _run(self, command: str, position: str, *flags: str) -> bytes:
        row, failure = run([command, *self._flags, "--output=jsonl", f"--position={position}", *flags])
        if not row:
            raise EngineError(failure)
        if "error" in (fields := json.loads(row)):
            raise PositionError(fields["error"])
        return row


_ILLEGAL = -128
_ONLY_NUMBERS = bytes.maketrans(b",\n", b"  ")


def _limits(seconds: float | None, depth: int | None, nodes: int | None) -> list[str]:
    if any(limit is not None and limit <= 0 for limit in (seconds, depth, nodes)):
        raise ValueError("seconds, depth and nodes must be above 0")
    flags = {"movetime": seconds and f"{seconds:f}s", "depth": depth and min(depth, 128), "nodes": nodes}
    return [f"--{name}={value}" for name, value in flags.items() if value]
