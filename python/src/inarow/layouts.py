"""The arrays of other programs, to and from cells: rows from the top, with 0, 1 (first) and 2 (second)."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .errors import PositionError
from .game import Game

Layout = Literal["kaggle", "alphazero", "pgx", "bitbully", "bottom-up", "pettingzoo", "planes", "openspiel"]
Cells = NDArray[np.int8]


@dataclass(frozen=True)
class _Form:
    name: Layout
    axes: str  # rows, columns and planes
    values: tuple[int, ...] = (0, 1, 2)  # of an empty cell and the two players
    planes: int = 0
    bottom_up: bool = False
    relative: bool = False  # the side to move comes first, so the counts say who moved first
    guessed: bool = True

    def shape(self, game: Game) -> tuple[int, ...]:
        return tuple({"r": game.height, "c": game.width, "p": self.planes}[axis] for axis in self.axes)

    def fits(self, game: Game, shape: tuple[int, ...], named: bool) -> bool:
        own = self.shape(game)
        if shape != own and shape != (math.prod(own),):
            return False
        return named or self.guessed and (self.axes != "cr" or len(shape) == 2 and game.width != game.height)

    def read(self, game: Game, boards: NDArray[np.generic]) -> Cells:
        """A cell that makes no sense becomes 3."""
        order = [0, *(1 + self.axes.index(axis) for axis in "rcp" if axis in self.axes)]
        grid = boards.reshape(-1, *self.shape(game)).transpose(order)[:, :: -1 if self.bottom_up else 1]
        if self.planes:
            marks = [grid[..., plane] == 1 for plane in range(self.planes)]
            blanks = [grid[..., plane] == 0 for plane in range(self.planes)]
            full, free = (blanks[2], marks[2]) if self.planes == 3 else (True, True)
            kinds = [blanks[0] & blanks[1] & free, marks[0] & blanks[1] & full, blanks[0] & marks[1] & full]
        else:
            kinds = [grid == value for value in self.values]
        cells: Cells = np.full(kinds[0].shape, 3, np.int8)
        for number, kind in enumerate(kinds):
            cells -= kind * np.int8(3 - number)
        if self.relative:
            swapped = lead(cells) < 0
            cells[swapped] = _SWAP[cells[swapped]]
        return cells

    def write(self, cells: Cells) -> Cells:
        if self.relative and self.planes != 3 and lead(cells[None])[0]:
            cells = _SWAP[cells]
        if self.planes:
            grid = np.stack([cells == number for number in (1, 2, 0)[: self.planes]], axis=-1).astype(np.int8)
        else:
            grid = np.array(self.values, np.int8)[cells]
        order = ["rcp".index(axis) for axis in self.axes]
        return np.array(grid[:: -1 if self.bottom_up else 1].transpose(order), np.int8, order="C")


_SWAP = np.array([0, 2, 1, 3], np.int8)
_FORMS = [
    _Form("kaggle", "rc"),
    _Form("alphazero", "rc", (0, 1, -1), relative=True),
    _Form("pgx", "rc", (-1, 0, 1)),
    _Form("bitbully", "cr", bottom_up=True),
    _Form("bottom-up", "rc", bottom_up=True, guessed=False),  # upside down, a floating stone would pass
    _Form("pettingzoo", "rcp", planes=2, relative=True),
    _Form("pgx", "rcp", planes=2, relative=True, guessed=False),
    _Form("planes", "prc", planes=2, relative=True),
    _Form("openspiel", "prc", planes=3, bottom_up=True, relative=True),
]


def _named(layout: Layout | None) -> list[_Form]:
    forms = [form for form in _FORMS if layout in (None, form.name)]
    if not forms:
        raise ValueError(f"unknown layout {layout!r}: use {', '.join(dict.fromkeys(f.name for f in _FORMS))}")
    return forms


def lead(cells: Cells) -> NDArray[np.int16]:
    """How many more stones the first player has, on each board."""
    flat = cells.reshape(len(cells), -1)
    difference: NDArray[np.int16] = ((flat == 1).view(np.int8) - (flat == 2).view(np.int8)).sum(1, dtype=np.int16)
    return difference


def _faults(game: Game, cells: Cells) -> dict[str, NDArray[np.bool_]]:
    floating = (cells[:, :-1] != 0) & (cells[:, 1:] == 0) & game.gravity
    return {
        "a cell holds a value that its layout does not have": (cells == 3).any(axis=(1, 2)),
        "a stone is floating": floating.any(axis=(1, 2)),
        "the stone counts are impossible": lead(cells) >> 1 != 0,
    }


def are_boards(game: Game, boards: NDArray[np.generic], layout: Layout | None) -> bool:
    """Whether the items of an array are boards, and not lists of moves."""
    if boards.dtype.kind not in "biuf" or boards.ndim < 2:
        return False
    if boards.ndim > 2 or boards.shape[1] > game.size:
        return True
    if boards.shape[1] < game.size:
        return False
    if layout is None and game.gravity and game.width == 3:
        raise PositionError("these numbers could be a board or moves: give layout=, or the moves as a string")
    return layout is not None or bool(np.mean(boards.astype(float) <= 2) > 0.9)


def to_cells(game: Game, boards: ArrayLike, layout: Layout | None) -> Cells:
    """Reads many boards. With no layout, each must be legal in just one way."""
    array = np.asarray(boards)
    shape = tuple(side for side in array.shape[1:] if side != 1)
    forms = [form for form in _named(layout) if form.fits(game, shape, layout is not None)]
    if not forms:
        raise PositionError(f"an array of shape {array.shape[1:]} is no board of {game} in {layout or 'any layout'}", 0)
    readings = [form.read(game, array) for form in forms]
    faults = [_faults(game, cells) for cells in readings]
    legal = np.array([~np.any(list(fault.values()), axis=0) for fault in faults])
    chosen = legal.argmax(axis=0)
    cells: Cells = np.array(readings)[chosen, np.arange(len(array))]
    rivals = legal & np.array([(reading != cells).any(axis=(1, 2)) for reading in readings])
    for index in np.flatnonzero(~legal.any(axis=0) | rivals.any(axis=0))[:1].tolist():
        if legal[:, index].any():
            ways = " or ".join(f'layout="{form.name}"' for form, ok in zip(forms, legal[:, index], strict=True) if ok)
            raise PositionError(f"the board can be read in two ways: give {ways}", index)
        causes = [next(cause for cause, fault in own.items() if fault[index]) for own in faults]
        raise PositionError(next((cause for cause in causes if "value" not in cause), causes[0]), index)
    return cells


def from_cells(cells: Cells, layout: Layout) -> Cells:
    """Writes one board. Where a layout has a point of view, it is that of the side to move."""
    return _named(layout)[0].write(cells)
