"""A derivation stage by stage: which rules acted, under which values, and the structure that they left."""

from collections.abc import Iterator

from metrical.common.bitsets import positions
from metrical.dsl import Setting, declarations
from metrical.dsl import operations as op
from metrical.prosody.form import Form
from metrical.prosody.patterns import passes
from metrical.theories.derivation import RuleUse, StageTrace, Structure
from metrical.words.word import Word

from .operations import apply
from .pipeline import Compiler, Step, reads, steps


def trace(compiler: Compiler, word: Word, setting: Setting) -> tuple[StageTrace, ...]:
    def values(parameters: set[int]) -> tuple[str, ...]:
        return tuple(compiler.declarations.parameters.describe(at, setting[at]) for at in sorted(parameters))

    start = compiler.weigher(setting).form(word.syllables)
    stages = [StageTrace("syllabify", (), values(compiler.weight_parameters), _structure(compiler, start, 0))]
    form: Form | None = start
    ever_footed = 0
    for stage in compiler.declarations.stages:
        uses = []
        for step in steps(stage.rules, setting):
            for rule, before, form in list(applications(step, form)) if form else ():  # noqa: B020
                read = reads(rule._replace(body=()) if _is_block(rule) else rule)
                uses.append(RuleUse(" ".join(rule.span.text.split()), values(read), form != before))
                ever_footed |= sum(before.feet)
        structure = form and _structure(compiler, form, ever_footed)
        stages.append(StageTrace(stage.name, tuple(uses), values(reads(stage.rules)), structure))
        if form is None:
            break
    return tuple(stages)


def applications(step: Step, form: Form) -> Iterator[tuple[declarations.Rule, Form, Form | None]]:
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


def _is_block(rule: declarations.Rule) -> bool:
    return bool(rule.body) and rule.body[0].span != rule.span


def _structure(compiler: Compiler, form: Form, ever_footed: int) -> Structure:
    scale = compiler.declarations.scale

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
