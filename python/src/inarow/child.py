"""The program as a child process, which never outlives its use."""

import contextlib
import io
import os
import subprocess
import tempfile
import threading
import weakref
from collections.abc import Generator, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import IO, cast

from .errors import EngineError


def find_program() -> str:
    bundled = Path(__file__).parent / "bin" / ("inarow.exe" if os.name == "nt" else "inarow")
    path = os.environ.get("INAROW_BINARY") or str(bundled)
    if not os.path.isfile(path):
        raise EngineError(f"{path} is missing: install a wheel of inarow, or name the program in INAROW_BINARY")
    return path


def _end(process: "subprocess.Popen[bytes]", files: Sequence[IO[bytes]], owner: int) -> None:
    if os.getpid() == owner:
        process.kill()
        process.wait()
    else:
        process.returncode = 0  # it is the parent's to end
    for file in files:
        file.close()


class Child:
    """A running command. It is ended by close, by the garbage collector, or when Python exits."""

    def __init__(self, args: Sequence[str]) -> None:
        self._complaints = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115 (a pipe could fill)
        self._process = subprocess.Popen(
            [find_program(), *args],
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._complaints,
            env={**os.environ, "INAROW_PARENT": str(os.getpid())},
            start_new_session=True,  # Ctrl-C is Python's to handle
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._input, output = cast(IO[bytes], self._process.stdin), cast(IO[bytes], self._process.stdout)
        self._output = io.BufferedReader(cast(io.RawIOBase, output), 1 << 16)
        self.close = weakref.finalize(self, _end, self._process, [self._input, output, self._complaints], os.getpid())

    def send(self, text: bytes) -> None:
        """A child that has died is noticed by the next read."""
        rest = memoryview(text)
        with contextlib.suppress(OSError, ValueError):
            while rest:
                rest = rest[self._input.write(rest) :]

    def read(self) -> bytes:
        """Returns the next line."""
        line = self._output.readline()
        if not line.endswith(b"\n"):
            raise EngineError(self.failure() or "inarow ended before it had answered")
        return line

    def read_all(self) -> bytes:
        return self._output.read()

    def failure(self) -> str | None:
        """Waits for the end, and says what went wrong."""
        status = self._process.wait()
        if status == 0:
            return None
        if status < 0 or self._complaints.closed:
            return f"inarow was ended by signal {-status}"
        self._complaints.seek(max(self._complaints.seek(0, os.SEEK_END) - 1000, 0))
        last_words = self._complaints.read().decode(errors="replace").strip().splitlines() or [f"exit status {status}"]
        return last_words[-1].removeprefix("inarow: ").removesuffix(" (see --help)")

    def stream(self, chunks: Iterable[tuple[int, bytes]]) -> Generator[list[bytes], None, None]:
        """Yields the answers to each chunk of lines. The next is on its way, so that no thread runs dry.

        Another thread does the writing, since the program stops reading while its answers are not read.
        """
        with ThreadPoolExecutor(1) as writer:
            try:
                awaited = 0
                for count, lines in chunks:
                    writer.submit(self.send, lines)
                    yield [self.read() for _ in range(awaited)]
                    awaited = count
                yield [self.read() for _ in range(awaited)]
            except BaseException:
                self._process.kill()  # or the writer might never return
                raise


class Children:
    """The children of one object, each started when it is first needed.

    Threads take turns. After a fork or a pickle, the copy starts children of its own.
    """

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._running: dict[tuple[str, ...], Child] = {}
        _everyone.add(self)

    def __reduce__(self) -> tuple[type["Children"], tuple[()]]:
        return Children, ()

    @contextlib.contextmanager
    def use(self, args: tuple[str, ...]) -> Iterator[Child]:
        """After any exception the child may be in mid-answer, so it is ended."""
        with self._lock:
            child = self._running.get(args) or self._running.setdefault(args, Child(args))
            try:
                yield child
            except BaseException:
                self._running.pop(args, child).close()
                raise

    def close(self) -> None:
        """This does not wait its turn, so that it can end another thread's call."""
        while self._running:
            self._running.popitem()[1].close()

    def _after_fork(self) -> None:
        self._lock = threading.RLock()
        self.close()


_everyone: "weakref.WeakSet[Children]" = weakref.WeakSet()


def _after_fork() -> None:
    for children in list(_everyone):
        children._after_fork()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)


def run(args: Sequence[str]) -> tuple[bytes, str | None]:
    """Runs a command to its end, and returns its output and what went wrong."""
    child = Child(args)
    try:
        return child.read_all(), child.failure()
    finally:
        child.close()
