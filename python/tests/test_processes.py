"""The deadlines here only turn a hang into a failure."""

import gc
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from inarow import EngineError, Solver

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these look in /proc")


def status(pid):
    try:
        state, parent = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[:2]
    except OSError:
        return None, None
    return state, int(parent)


def children(parent=None):
    def is_ours(pid):
        try:
            return status(pid)[1] == (parent or os.getpid()) and b"--game" in Path(f"/proc/{pid}/cmdline").read_bytes()
        except OSError:
            return False

    return [int(pid) for pid in os.listdir("/proc") if pid.isdigit() and is_ours(pid)]


def eventually(holds):
    deadline = time.monotonic() + 60
    while not (result := holds()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return result


def test_nothing_is_left_after_close_or_collection():
    gc.collect()
    with Solver() as solver:
        solver.solve("4")
        solver.scores(["4"])
        assert len(children()) == 2
    assert not children()
    Solver().solve("4")
    gc.collect()
    assert not children()


@pytest.mark.parametrize("call", [lambda s: s.solve(""), lambda s: s.scores([""] * 50_000)])
def test_a_dead_child_is_an_error_and_is_replaced(call):
    with Solver("connect-9x7-4") as solver, ThreadPoolExecutor(1) as other:
        endless = other.submit(call, solver)
        os.kill(eventually(children)[0], signal.SIGKILL)
        with pytest.raises(EngineError, match="signal 9"):
            endless.result(60)
        assert solver.solve("5566").best == [3, 6]


ENDLESS = """
import inarow, signal
signal.signal(signal.SIGINT, signal.default_int_handler)
solver = inarow.Solver("connect-9x7-4", threads=1)
solver.solve("5566")
try:
    print(flush=True)
    {call}
except KeyboardInterrupt:
    print(solver.solve("5566").score)
"""


@pytest.mark.parametrize("call", ["solver.solve('')", "solver.scores([''] * 50_000)"])
@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGKILL])
def test_ctrl_c_leaves_the_solver_usable_and_a_kill_leaves_no_child(call, sent):
    python = subprocess.Popen([sys.executable, "-c", ENDLESS.format(call=call)], stdout=subprocess.PIPE, text=True)
    python.stdout.readline()
    started = eventually(lambda: len(found := children(python.pid)) == 1 + ("scores" in call) and found)
    eventually(lambda: status(python.pid)[0] == "S")
    python.send_signal(sent)
    assert python.communicate(timeout=60)[0] == ("29\n" if sent == signal.SIGINT else "")
    eventually(lambda: all(status(pid)[0] in (None, "Z") for pid in started))


def test_threads_get_their_own_answers(solver):
    games = ["4453", "4455", "4", ""] * 100
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(lambda game: solver.solve(game).score, games)) == [-2, 18, -1, 1] * 100


def work(solver, answers):
    answers.put([solver.solve("4455").score for _ in range(100)])


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_workers_start_children_of_their_own(solver, method):
    """A DataLoader's workers get the solver in one of these two ways."""
    solver.solve("4")
    own, context = children(), multiprocessing.get_context(method)
    answers = context.Queue()
    workers = [context.Process(target=work, args=(solver, answers), daemon=True) for _ in range(2)]
    for worker in workers:
        worker.start()
    assert [solver.solve("4453").score for _ in range(100)] == [-2] * 100
    assert [answers.get(timeout=60) for _ in workers] == [[18] * 100] * 2
    for worker in workers:
        worker.join()
    assert children() == own
