import os
import subprocess
from pathlib import Path

import pytest

import inarow


@pytest.fixture(scope="session", autouse=True)
def program(tmp_path_factory):
    if "INAROW_BINARY" not in os.environ:
        path = tmp_path_factory.mktemp("bin") / "inarow"
        subprocess.run(["go", "build", "-o", path, "."], cwd=Path(__file__).parents[2], check=True)
        os.environ["INAROW_BINARY"] = str(path)
    os.environ["PYTHONPATH"] = str(Path(inarow.__file__).parents[1])


@pytest.fixture
def solver():
    with inarow.Solver(hash=8) as solver:
        yield solver
