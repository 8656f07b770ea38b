"""Gathers the Python that the page runs, for `web/build.mjs` to pack. `make site` runs both, in a checkout."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

from .starts import starts

_WEB = Path(__file__).with_name("web")
_ROOT = _WEB.parents[2]
_PYODIDE = ("--platform", "pyemscripten_2026_0_wasm32", "--python-version", "3.14", "--ignore-requires-python")
_UNUSED = shutil.ignore_patterns("__pycache__", "*.pyi", "web", "cli", "experiments")


def gather(folder: Path) -> None:
    """`first` is all that a derivation by rules needs, and `rest` is fetched later."""
    shutil.rmtree(folder, ignore_errors=True)
    for part in ("first", "rest"):
        install = ["install", "--quiet", "--no-deps", "--no-compile", "--only-binary=:all:", *_PYODIDE]
        places = ["--target", str(folder / part), "--requirement", str(_WEB / f"requirements-{part}.txt")]
        subprocess.run([sys.executable, "-m", "pip", "--disable-pip-version-check", *install, *places], check=True)
    for name in ("metrical", "dsl", "learner", "grammars"):
        target = folder / "first" / "metrical" / name.replace("metrical", "")
        shutil.copytree(_ROOT / name, target, ignore=_UNUSED)
    offered = starts((_ROOT / "docs" / "cookbook.md").read_text(encoding="utf-8"))
    (folder / "starts.json").write_text(json.dumps(list(offered)), encoding="utf-8")


if __name__ == "__main__":
    gather(Path(sys.argv[1]))
