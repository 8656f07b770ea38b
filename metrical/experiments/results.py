"""A finished experiment."""

from pathlib import Path

import attrs

from metrical.dsl import digits
from metrical.notebook import Displayable

from .plan import Plan
from .published import Agreement, Pairing, agreements, pair_up
from .summary import Group, PairedDifference, Tally, paired_differences, tally
from .tasks import Row


@attrs.frozen(repr=False)
class Results(Displayable):
    plan: Plan
    folder: Path
    resumed: int  # tasks that an earlier command had finished
    groups: tuple[Group, ...]
    rows: tuple[Row, ...]  # tidy: one for each run, with its condition
    summary: tuple[Tally, ...]
    paired: tuple[PairedDifference, ...]
    pairings: tuple[Pairing, ...]  # each published figure, with ours
    agreements: tuple[Agreement, ...]

    def __repr__(self) -> str:
        return f"<Results of {self.plan.name}: {len(self.rows):,} rows in {self.folder}>"

    @property
    def varied(self) -> list[str]:
        """The columns that tell the conditions apart."""
        names = dict.fromkeys(name for group in self.groups for name in group.labels)
        return [name for name in names if len({group.labels.get(name) for group in self.groups}) > 1]


def gather(plan: Plan, folder: Path, resumed: int, done: dict[str, list[Row]]) -> Results:
    groups: dict[str, Group] = {}
    languages = {}
    for task in plan.tasks:
        condition = task.condition
        groups.setdefault(repr(condition.labels), Group(condition.labels, [])).rows.extend(done[task.name])
        for name, setting in condition.origin.languages.items():
            languages[condition.origin.name, name] = digits(setting)
    blank = dict.fromkeys(name for group in groups.values() for name in group.labels)
    rows = [blank | labels | row for labels, members in groups.values() for row in members]
    of_learning = list(groups.values()) if plan.analysis == "learning" else []
    pairings = pair_up(plan.published, rows, languages) if plan.published else []
    return Results(
        plan=plan,
        folder=folder,
        resumed=resumed,
        groups=tuple(groups.values()),
        rows=tuple(rows),
        summary=tuple(map(tally, of_learning)),
        paired=tuple(paired_differences(of_learning)),
        pairings=tuple(pairings),
        agreements=tuple(agreements(plan.published, pairings) if plan.published else ()),
    )
