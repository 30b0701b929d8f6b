"""Check that every supported machine can install the pins with no compiler. It asks PyPI.

Usage: .venv/bin/python tests/machines/wheels.py [--models]
"""

import os
import runpy
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RUN = runpy.run_path(str(ROOT / "run.py"))
PLATFORMS = [
    "x86_64-pc-windows-msvc",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-manylinux_2_28",
    "aarch64-manylinux_2_28",
]


def problem(platform: str, version: str, models: bool) -> str:
    pins = RUN["pins"]("requirements-models.txt" if models else "requirements.txt")
    command = [sys.executable, "-m", "uv", "pip", "compile", "-", "--only-binary=:all:"]
    command += ["--python-platform", platform, "--python-version", version]
    command += ["--no-config", "--no-header", "--no-annotate", *["--no-deps"] * models]
    environment = {**os.environ, "MACOSX_DEPLOYMENT_TARGET": "14.0" if models else "13.0"}
    run = subprocess.run(
        command, input="\n".join(pins), env=environment, capture_output=True, encoding="utf-8"
    )
    if run.returncode:
        return run.stderr
    unpinned = set(run.stdout.split()) - {pin.split()[0] for pin in pins}
    return f"not pinned: {sorted(unpinned)}" if unpinned and not models else ""


if __name__ == "__main__":
    machines = list(product(PLATFORMS, RUN["VERSIONS"]))
    with ThreadPoolExecutor(4) as pool:
        problems = list(pool.map(lambda m: problem(*m, "--models" in sys.argv), machines))
    for (platform, version), found in zip(machines, problems, strict=True):
        print(f"{platform}, Python {version}: {found or 'wheels for all'}")
    sys.exit(any(problems))
