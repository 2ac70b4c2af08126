"""Puts yonder.jar and the licence into the wheel and the source archive. In a checkout, Maven builds the jar."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class JarHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        checkout = Path(self.root).parent
        if (Path(self.root) / "src/yonder/yonder.jar").is_file():
            return  # This is the source archive.
        if version == "editable":
            _jar(checkout)  # The package finds it where it is built.
            return
        package = "yonder" if self.target_name == "wheel" else "src/yonder"
        build_data["force_include"][str(_jar(checkout))] = f"{package}/yonder.jar"
        build_data["force_include"][str(checkout / "LICENSE")] = f"{package}/LICENSE"


def _jar(checkout: Path) -> Path:
    jar = checkout / "yonder-cli/target/yonder.jar"
    sources = [checkout / "pom.xml", *checkout.glob("*/pom.xml"), *checkout.glob("*/src/main/**/*.java")]
    if not jar.is_file() or any(source.stat().st_mtime > jar.stat().st_mtime for source in sources):
        if shutil.which("mvn") is None:
            raise RuntimeError("Building yonder-rpc from source needs Maven (mvn on PATH) and JDK 17 or newer")
        flags = ["--quiet", "--batch-mode", "-Dquick", "-Dmaven.test.skip", "-DskipPython"]
        subprocess.run(["mvn", *flags, "--projects", "yonder-cli", "--also-make", "package"], cwd=checkout, check=True)
    return jar
