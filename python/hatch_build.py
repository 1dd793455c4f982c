"""Puts the program, and the notices of what is in it, into the wheel.

A release names the two files in INAROW_WHEEL_BINARY and INAROW_WHEEL_NOTICES, and their platform
in GOOS and GOARCH. Otherwise Go builds them from the checkout.
"""

import os
import subprocess
import tempfile
from pathlib import Path
from typing import TypedDict, cast

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# The program is linked statically, so it runs with any C library.
PLATFORMS = {
    "linux/amd64": "manylinux2014_x86_64.musllinux_1_1_x86_64",
    "linux/arm64": "manylinux2014_aarch64.musllinux_1_1_aarch64",
    "darwin/amd64": "macosx_12_0_x86_64",
    "darwin/arm64": "macosx_12_0_arm64",
    "windows/amd64": "win_amd64",
    "windows/arm64": "win_arm64",
}


class BuildData(TypedDict):
    tag: str
    pure_python: bool
    force_include: dict[str, str]


class ProgramHook(BuildHookInterface):  # type: ignore[type-arg]  # older hatchlings take no argument
    def go(self, *args: str, **variables: str) -> str:
        environment = {**os.environ, "CGO_ENABLED": "0", **variables}
        try:
            return subprocess.check_output(["go", *args], cwd=Path(self.root).parent, env=environment, encoding="utf-8")
        except FileNotFoundError:
            raise RuntimeError("building inarow from its source needs Go: install that, or a built wheel") from None

    def initialize(self, version: str, build_data: object) -> None:
        self.scratch = tempfile.TemporaryDirectory()
        system, processor = self.go("env", "GOOS", "GOARCH").split()
        binary, notices = os.environ.get("INAROW_WHEEL_BINARY"), os.environ.get("INAROW_WHEEL_NOTICES")
        if not binary or not notices:
            binary, notices = f"{self.scratch.name}/program", f"{self.scratch.name}/notices"
            self.go("build", "-trimpath", "-ldflags=-s -w", "-o", binary, ".")
            Path(notices).write_text(self.go("run", "./internal/notices", GOOS="", GOARCH=""), encoding="utf-8")

        data = cast(BuildData, build_data)
        data["tag"], data["pure_python"] = "py3-none-" + PLATFORMS[f"{system}/{processor}"], False
        data["force_include"][binary] = "inarow/bin/inarow" + (".exe" if system == "windows" else "")
        data["force_include"][notices] = "inarow/bin/NOTICES.txt"

    def finalize(self, version: str, build_data: object, artifact_path: str) -> None:
        self.scratch.cleanup()
