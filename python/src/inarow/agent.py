import random

from .child import Children
from .errors import EngineError, PositionError
from .game import Game
from .layouts import Layout
from .position import Position, to_text


class Agent:
    """An opponent: call it with an observation, and it returns an action.

    Levels run from 0 to 20, at which it plays Connect Four perfectly. It chooses among equally good
    moves, in a way that repeats for a seed, and thinks for at most so many seconds.
    """

    def __init__(
        self,
        level: int = 20,
        seed: int | None = None,
        *,
        game: Game | str = "cfour",
        layout: Layout | None = None,
        seconds: float = 1,
    ) -> None:
        if level not in range(21) or seconds <= 0:
            raise ValueError("level runs from 0 to 20, and seconds must be above 0")
        self.game, self.level, self.layout, self.seconds = Game.of(game), int(level), layout, seconds
        self._random = random.Random(seed)
        self._children = Children()

    def __enter__(self) -> "Agent":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Ends the engine. A later call would start it again."""
        self._children.close()

    def __call__(self, observation: Position, configuration: object = None) -> int:
        """Kaggle passes a configuration too, which is not read: the game is the Agent's own."""
        commands = [
            f"setoption name Skill Level value {self.level}",
            "setoption name Variety value true",
            f"setoption name Seed value {self._random.randrange(1, 2**31)}",
            "position " + self._for_the_protocol(to_text(self.game, observation, self.layout)),
            f"go movetime {1000 * self.seconds}",
        ]
        problems = []
        with self._children.use(("engine", f"--game={self.game}", "--hash=16", "--notation=square")) as engine:
            engine.send("\n".join([*commands, ""]).encode())
            while not (line := engine.read().decode()).startswith("bestmove"):
                problems += line.strip().split("info string error: ")[1:]
        move = line.split()[1]
        if move == "(none)":
            raise PositionError(problems[0] if problems else "the game is over")
        if problems:
            raise EngineError(problems[0])
        return self.game.move_of(move)

    def _for_the_protocol(self, text: str) -> str:
        text = " ".join(text.split())  # a line end would begin another command
        if text.startswith("startpos") or len(text) > self.game.size and text.isdecimal():
            return text
        return ("fen " if "/" in text else "startpos moves ") + text
