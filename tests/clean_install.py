"""Installs a built wheel, and then the checkout by its git URL, into a clean environment, and uses each there.

It needs a package index, so it is not part of `make test`. Run it with `make wheel-check`.
"""

import json
import shutil
import subprocess
import sys
import tempfile
import venv
import zipfile
from pathlib import Path

ROOT = Path(__file__).parent.parent


def call(*arguments, cwd=None):
    return subprocess.run(list(map(str, arguments)), cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def use(python, folder):
    """From a folder that has its own learner.py, dsl.py and grammars/."""
    (folder / "grammars").mkdir(parents=True)
    for name in ("learner.py", "dsl.py", "grammars/__init__.py"):
        (folder / name).write_text("raise SystemExit('a file of the user was imported')")
    (folder / "grammars" / "mine.grammar").write_text("extends nyberg1992\nlanguage mine = P3=right")
    for program in ([python.with_name("metrical")], [python, "-m", "metrical"]):
        (word,) = json.loads(
            call(*program, "str", "ba.na", "-g", "grammars/mine.grammar", "-s", "mine", "--json", cwd=folder)
        )
        assert word["stress"] == [0, 2]
        assert (
            json.loads(call(*program, "learn", "-t", "maranungku", "--json", cwd=folder))["runs"][0]["examples"] == 30
        )
        assert json.loads(call(*program, "run", "nyberg-figure-3.17", "--force", "--json", cwd=folder))["rows"] == 500
    assert (folder / "results" / "nyberg-figure-3.17" / "report.html").is_file()


def main():
    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary)
        shutil.copytree(
            ROOT,
            work / "source",
            ignore=shutil.ignore_patterns(
                ".*", "build", "results", "site", "node_modules", "*.egg-info", "__pycache__"
            ),
        )
        call(sys.executable, "-m", "build", "--outdir", work / "dist", work / "source")
        (wheel,) = (work / "dist").glob("*.whl")
        names = zipfile.ZipFile(wheel).namelist()
        assert {name.split("/")[0].split("-")[0] for name in names} == {"metrical"}
        assert not [name for name in names if name.endswith(".pyi")]
        venv.create(work / "environment", with_pip=True)
        python = work / "environment" / "bin" / "python"
        for name, source in (("wheel", wheel), ("git", f"git+{ROOT.as_uri()}")):
            call(python, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", source)
            use(python, work / name)
            call(python, "-m", "pip", "uninstall", "--quiet", "--yes", "metrical")
            print(f"Installed from {name}: str, learn and run work.")


if __name__ == "__main__":
    main()
