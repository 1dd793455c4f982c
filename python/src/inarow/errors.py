import re


class PositionError(ValueError):
    """A position or a move cannot be read, or is illegal. In a batch, index says which."""

    def __init__(self, cause: str, index: int | None = None) -> None:
        super().__init__(cause, index)
        self.cause = re.sub(r" \(give --[^)]*\)", "", cause)  # the program's flags are no use here
        self.index = index

    def __str__(self) -> str:
        return self.cause if self.index is None else f"position {self.index}: {self.cause}"


class EngineError(RuntimeError):
    """The program failed or died. The next call starts it again."""
