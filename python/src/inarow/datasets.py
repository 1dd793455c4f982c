from .child import run
from .game import Game


def positions(
    count: int | None,
    plies: int | tuple[int, int] = (0, 127),
    seed: int = 1,
    *,
    game: Game | str = "cfour",
    level: int | None = None,
    symmetric: bool = False,
    decisive: bool = False,
) -> list[str]:
    """Returns distinct, unfinished positions as move lists, each with a number of stones within plies.

    They come from random play, or from the engine's play at a level. A count of None gives all
    there are. With symmetric there is one for each set of images, and with decisive only those in
    which a move can give up the win or the draw. Raises ValueError if there are too few.
    """
    if count is None and level is not None:
        raise ValueError("a level needs a count")
    first, last = plies if isinstance(plies, tuple | list) else (plies, plies)
    flags = [f"--game={Game.of(game)}", f"--plies={first}-{last}", f"--seed={seed}"]
    flags += ["--from=all" if count is None else f"--count={count}"]
    flags += [f"--level={level}"] * (level is not None) + ["--symmetric"] * symmetric + ["--decisive"] * decisive
    lines, failure = run(["positions", *flags])
    if failure:
        raise ValueError(failure.removeprefix("--"))
    return lines.decode().splitlines()
