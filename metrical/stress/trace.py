"""A derivation stage by stage: which rules acted, under which values, and the structure that they left."""

from collections.abc import Iterator

import attrs

from metrical.bitsets import positions
from metrical.dsl import Setting, theory
from metrical.dsl import operations as op
from metrical.words.word import Contour, Word

from .form import Form
from .operations import apply
from .patterns import passes
from .pipeline import Compiler, Step


@attrs.frozen
class Structure:
    """Syllables are named by position, from 0."""

    weights: tuple[str, ...]
    feet: tuple[tuple[int, ...], ...]
    stress: Contour
    extrametrical: tuple[int, ...]
    hidden_consonants: tuple[str, ...]  # the edges that have an extrametrical consonant
    defooted: tuple[int, ...]


@attrs.frozen
class RuleUse:
    rule: str
    values: tuple[str, ...]  # of the parameters that it read
    acted: bool


@attrs.frozen
class StageTrace:
    name: str
    rules: tuple[RuleUse, ...]  # those in force under the setting
    values: tuple[str, ...]  # of the parameters that the stage reads
    structure: Structure | None  # None if the stage blocked the derivation


def trace(compiler: Compiler, word: Word, setting: Setting) -> tuple[StageTrace, ...]:
    def values(parameters: set[int]) -> tuple[str, ...]:
        return tuple(compiler.theory.parameters.describe(at, setting[at]) for at in sorted(parameters))

    start = compiler.pipeline(setting).weigher.form(word.syllables)
    stages = [StageTrace("syllabify", (), values(compiler.weight_parameters), _structure(compiler, start, 0))]
    form: Form | None = start
    ever_footed = 0
    for stage in compiler.theory.stages:
        uses = []
        for step in compiler.steps(stage.rules, setting):
            for rule, before, form in list(applications(step, form)) if form else ():  # noqa: B020
                read = compiler.reads(rule._replace(body=()) if _is_block(rule) else rule)
                uses.append(RuleUse(" ".join(rule.span.text.split()), values(read), form != before))
                ever_footed |= sum(before.feet)
        structure = form and _structure(compiler, form, ever_footed)
        stages.append(StageTrace(stage.name, tuple(uses), values(compiler.reads(stage.rules)), structure))
        if form is None:
            break
    return tuple(stages)


def applications(step: Step, form: Form) -> Iterator[tuple[theory.Rule, Form, Form | None]]:
    """A rule with the forms before and after it; for an `if` block that is entered, each rule inside too."""
    after = apply(step.operation, form)
    yield step.rule, form, after
    block = step.operation
    if _is_block(step.rule) and isinstance(block, op.Guarded) and passes(form, block.guard, form.profile.whole):
        current: Form | None = form
        for inner in step.body:
            if current is not None:
                yield from applications(inner, current)
                current = apply(inner.operation, current)


def _is_block(rule: theory.Rule) -> bool:
    return bool(rule.body) and rule.body[0].span != rule.span


def _structure(compiler: Compiler, form: Form, ever_footed: int) -> Structure:
    scale = compiler.theory.scale

    def label(classes: tuple[str, ...]) -> str:
        heaviest = [name for name in scale if name in classes][:1]
        return ",".join([*heaviest, *(name for name in classes if name not in scale)])

    return Structure(
        weights=tuple(label(weight.classes) for weight in form.profile.weights),
        feet=tuple(map(positions, form.feet)),
        stress=form.contour,
        extrametrical=positions(form.profile.whole & ~form.domain),
        hidden_consonants=form.profile.hidden,
        defooted=positions(ever_footed & ~sum(form.feet)),
    )
