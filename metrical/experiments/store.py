"""An experiment's folder: its manifest, and each finished task's rows."""

import json
from pathlib import Path
from typing import Any

from metrical import __version__
from metrical.dsl import problem
from metrical.files import reading, write_text

from .plan import Plan
from .tasks import Row, Task

FORMAT = 1
_ELSEWHERE = "Name another folder with --output, or pass --force to discard these results."


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._manifest, self._parts = folder / "manifest.json", folder / "parts"

    def manifest(self) -> dict[str, Any]:
        if not self._manifest.is_file():
            return {}
        with reading(self._manifest) as file:
            try:
                manifest = json.load(file)
            except json.JSONDecodeError:
                manifest = None
        if not isinstance(manifest, dict) or not {"format", "seed", "inputs", "outputs"} <= manifest.keys():
            raise problem(
                f"{self._manifest} is not the manifest of an experiment", hint="Name another folder with --output."
            )
        return manifest

    def open(self, plan: Plan, force: bool) -> None:
        """Starts the folder, or checks that what it holds belongs to this very experiment."""
        earlier = self.manifest()
        wanted = {
            "format": FORMAT,
            "version": __version__,
            "experiment": plan.name,
            "seed": plan.seed,
            "inputs": plan.inputs,
        }
        if earlier and force:
            for path in [*self._parts.glob("*.json"), *(self.folder / Path(name).name for name in earlier["outputs"])]:
                path.unlink(missing_ok=True)
        elif earlier:
            changed = [name for name in ("format", "version", "seed") if earlier.get(name) != wanted[name]]
            changed += [
                name for name in plan.inputs | earlier["inputs"] if earlier["inputs"].get(name) != plan.inputs.get(name)
            ]
            if changed:
                raise problem(
                    f"{self.folder} holds results from before a change to: {', '.join(changed)}", hint=_ELSEWHERE
                )
            return
        elif self.folder.is_file() or (
            self.folder.is_dir() and any(not path.name.startswith(".") for path in self.folder.iterdir())
        ):
            raise problem(f"{self.folder} already holds other files", hint="Name a new or empty folder with --output.")
        self._write(wanted | {"tasks": len(plan.tasks), "outputs": []})

    def rows(self, task: Task) -> list[Row] | None:
        """None if the task is yet to be done. A part that a power cut left unreadable is done again."""
        try:
            return list(json.loads(self._part(task).read_bytes()))
        except (FileNotFoundError, ValueError):
            return None

    def save(self, task: Task, rows: list[Row]) -> None:
        write_text(self._part(task), json.dumps(rows, separators=(",", ":")))

    def lacks(self, output: str) -> bool:
        """Whether an output is still to be written. One that exists is left alone: it may have been edited."""
        manifest = self.manifest()
        if output not in manifest["outputs"]:
            self._write(manifest | {"outputs": [*manifest["outputs"], output]})
        return not (self.folder / output).exists()

    def _part(self, task: Task) -> Path:
        return self._parts / f"{task.name}.json"

    def _write(self, manifest: dict[str, Any]) -> None:
        write_text(self._manifest, json.dumps(manifest, indent=2, ensure_ascii=False) + "\n")
