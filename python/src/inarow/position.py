"""Turns what users hold into lines for the program. Each line gets exactly one answer."""

import itertools
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import layouts
from .board import Board, checked_move
from .errors import PositionError
from .game import Game
from .layouts import Layout

Position = Board | str | ArrayLike | Mapping[str, ArrayLike]
"""A Board, text in any form that inarow reads, a list of moves, an array, or an observation that holds one."""

_CHUNK = 4096


def _unwrapped(position: Position) -> Board | str | NDArray[np.generic]:
    if isinstance(position, Board | str):
        return position
    if isinstance(position, Mapping):
        for key in ("observation", "board"):
            if key in position:
                return _unwrapped(position[key])
        raise PositionError('an observation needs the key "observation" or "board"')
    try:
        return np.asarray(position)
    except ValueError:
        raise PositionError("the rows of the array differ in length") from None


def _board_lines(game: Game, boards: NDArray[np.generic], layout: Layout | None) -> bytes:
    """Each line is a digit for each cell and one for the side to move, in quotes."""
    cells = layouts.to_cells(game, boards, layout)
    lines = np.empty((len(cells), game.size + 4), np.uint8)
    lines[:] = np.frombuffer(b'"' + b"0" * game.size + b'1"\n', np.uint8)
    lines[:, 1:-3] += cells.reshape(len(cells), -1).view(np.uint8)
    lines[:, -3] += layouts.lead(cells).astype(np.uint8)
    return lines.tobytes()


def _is_watching(position: Position) -> bool:
    """PettingZoo gives an empty mask to the agent that is not to move, and still puts its plane first."""
    return isinstance(position, Mapping) and "action_mask" in position and not np.any(position["action_mask"])


def to_text(game: Game, position: Position, layout: Layout | None) -> str:
    item = _unwrapped(position)
    if isinstance(item, str):
        return item.strip() or "startpos"
    if isinstance(item, Board):
        if item.game != game:
            raise PositionError(f"it is a board of {item.game}, not {game}")
        return item.fen
    try:
        if layouts.are_boards(game, item[None], layout):
            return _board_lines(game, (item[..., ::-1] if _is_watching(position) else item)[None], layout)[
                1:-2
            ].decode()
    except PositionError as error:
        raise PositionError(error.cause) from None
    if item.ndim != 1:
        raise PositionError(f"{position!r:.40} is not a position: give a string, a list of moves, an array or a Board")
    return "startpos moves " + " ".join(game.name_of(checked_move(game, move)) for move in item.tolist())


def to_line(game: Game, position: Position, layout: Layout | None) -> bytes:
    text = to_text(game, position, layout)
    if text.isascii() and text.isdecimal():
        return f'"{text}"\n'.encode()
    return json.dumps({"position": text}).encode() + b"\n"


def to_chunks(game: Game, positions: Iterable[Position], layout: Layout | None) -> Iterator[tuple[int, bytes]]:
    """Yields the lines of a batch, some at a time, with their number."""
    if isinstance(positions, str | Board | Mapping):
        raise TypeError("this takes many positions: put the one in a list")
    parts: Iterable[Sequence[Position] | NDArray[np.generic]]
    if hasattr(positions, "__array__"):
        array = np.asarray(positions)
        parts = (array[start : start + _CHUNK] for start in range(0, len(array), _CHUNK))
    else:
        rest = iter(positions)
        parts = iter(lambda: list(itertools.islice(rest, _CHUNK)), [])
    done = 0
    for part in parts:
        try:
            yield len(part), _chunk(game, part, layout)
        except PositionError as error:
            raise PositionError(error.cause, done + (error.index or 0)) from None
        done += len(part)


def _chunk(game: Game, part: Sequence[Position] | NDArray[np.generic], layout: Layout | None) -> bytes:
    if not isinstance(part, np.ndarray) and all(isinstance(item, np.ndarray) for item in part):
        part = np.asarray(part) if len({np.shape(np.asarray(item)) for item in part}) == 1 else part
    if isinstance(part, np.ndarray) and layouts.are_boards(game, part, layout):
        return _board_lines(game, part, layout)
    lines = []
    for index, position in enumerate(part):
        try:
            lines.append(to_line(game, position, layout))
        except PositionError as error:
            raise PositionError(error.cause, index) from None
    return b"".join(lines)
