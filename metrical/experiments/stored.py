"""The results in a finished folder, whatever version wrote it. Nothing is run again."""

from typing import Any

import attrs

from metrical.common.records import Row
from metrical.dsl import problem
from metrical.theories.loading import shipped

from . import format_1
from .plan import Plan
from .results import Results, gather
from .store import ELSEWHERE, FORMAT, Store


def stored_results(store: Store, plan: Plan | None) -> Results:
    """`plan` is the study that the folder must hold, if one was named."""
    manifest = store.manifest()
    if manifest["format"] > FORMAT:
        title = f"{store.folder} is in format {manifest['format']}, of metrical {manifest['version']}"
        raise problem(title, hint="Upgrade metrical to open it.")
    reread = _check_study(store, plan) if plan else []
    parts = format_1.parts(store, plan) if manifest["format"] == 1 else _parts(store)
    if not parts:
        title = f"{store.folder} holds an unfinished study of metrical {manifest['version']}, and was left untouched"
        raise problem(title, hint=f"Finish it with that version. {ELSEWHERE}")
    shown = plan._replace(trajectories=False) if plan else _outline(manifest, parts[0][1][0])
    results = gather(shown, store.folder, len(parts), parts)
    return attrs.evolve(results, stored_by=manifest["version"], changed_since=tuple(reread))


def _check_study(store: Store, plan: Plan) -> list[str]:
    """Refuses if the user has changed the study. Returns the inputs that a new version alone could have changed."""
    earlier, changed = store.manifest(), store.changes(plan)
    ours = {f"grammar {name}" for name in shipped()} | {name for name in plan.inputs if name.startswith("data ")}
    ours |= {"experiment"} if plan.is_shipped and plan.name == earlier["experiment"] else set()
    if theirs := [name for name in changed if name not in ours & plan.inputs.keys() & earlier["inputs"].keys()]:
        raise store.outdated(theirs)
    return changed


def _parts(store: Store) -> list[tuple[Row, list[Row]]] | None:
    listed = store.manifest().get("parts", {})
    found = [(labels, rows) for name, labels in listed.items() if (rows := store.rows(name))]
    return found if len(found) == len(listed) else None


def _outline(manifest: dict[str, Any], first: Row) -> Plan:
    return Plan(
        name=manifest["experiment"],
        title=manifest.get("title", manifest["experiment"]),
        notes="",
        analysis=manifest.get("analysis") or format_1.analysis(first),
        text="",
        seed=manifest["seed"],
        tasks=[],
        published=None,
        trajectories=False,
        inputs=manifest["inputs"],
    )
