"""Compiling: a theory and a setting give a pipeline of parameter-free operations."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from operator import itemgetter
from typing import Generic, NamedTuple, TypeVar

from metrical.dsl import Declarations, Is, Operation, Setting, StandIn, bind, declarations, walk
from metrical.dsl import operations as op
from metrical.prosody.weighing import Weigher
from metrical.words.phonology import Phonology
from metrical.words.word import Contour, Syllables

from .operations import fold

Part = TypeVar("Part")


class Step(NamedTuple):
    """A rule that is in force, with its parameters filled in."""

    rule: declarations.Rule
    operation: Operation
    body: tuple["Step", ...]


class Program:
    """A stage's operations. Equal programs are one object, so that they hash quickly."""

    def __init__(self, operations: tuple[Operation, ...]) -> None:
        self.operations = operations


class Pipeline(NamedTuple):
    weigher: Weigher
    programs: tuple[Program, ...]

    def contour(self, syllables: Syllables) -> Contour | None:
        form = self.weigher.form(syllables)
        for program in self.programs:
            if program.operations:
                after = _run(program, form)
                if after is None:
                    return None
                form = after
        return form.contour


_run = lru_cache(maxsize=1 << 16)(lambda program, form: fold(program.operations, form))


class _ByRelevantValues(Generic[Part]):
    """Builds a part of a pipeline once for each combination of the parameters that it reads."""

    def __init__(self, parameters: Iterable[int], build: Callable[[Setting], Part]) -> None:
        self._key = itemgetter(slice(0), *sorted(parameters))
        self._build = build
        self._built: dict[object, Part] = {}

    def __call__(self, setting: Setting) -> Part:
        key = self._key(setting)
        if key not in self._built:
            if len(self._built) > 1 << 17:
                self._built.clear()
            self._built[key] = self._build(setting)
        return self._built[key]


class Compiler:
    def __init__(self, declared: Declarations, phonology: Phonology) -> None:
        self.declarations, self.phonology = declared, phonology
        self._weigher = lru_cache(maxsize=1 << 10)(Weigher)
        self._stages = [_stage(stage) for stage in declared.stages]
        weights = tuple(weight for weight in declared.weights if not weight.for_cues)
        self._hiding = tuple(
            rule for stage in declared.stages for rule in stage.rules if any(walk(rule, op.HideConsonant))
        )
        self.weight_parameters = reads(weights)
        self.weigher = _ByRelevantValues(
            self.weight_parameters | reads(self._hiding), lambda setting: self._weigher_under(setting, weights)
        )

    def pipeline(self, setting: Setting) -> Pipeline:
        return Pipeline(self.weigher(setting), tuple([stage(setting) for stage in self._stages]))

    def full_weigher(self, setting: Setting) -> Weigher:
        """With the classes that only cues read."""
        return self._weigher_under(setting, self.declarations.weights)

    def _weigher_under(self, setting: Setting, weights: tuple[declarations.Weight, ...]) -> Weigher:
        classes = tuple(
            (weight.name, tuple(test for test, when in weight.clauses if when.holds(setting)), weight.moras)
            for weight in weights
        )
        operations = tuple(step.operation for step in steps(self._hiding, setting))
        hiding = tuple(dict.fromkeys(walk(operations, op.HideConsonant)))
        return self._weigher(self.phonology, bind(classes, setting), self.declarations.scale, hiding)


def steps(rules: tuple[declarations.Rule, ...], setting: Setting) -> tuple[Step, ...]:
    found = []
    for rule in rules:
        if rule.condition.holds(setting):
            operation, body = bind(rule.operation, setting), steps(rule.body, setting)
            if isinstance(operation, op.Guarded):
                operation = op.Guarded(operation.guard, tuple(step.operation for step in body))
            found.append(Step(rule, operation, body))
    return tuple(found)


def reads(node: object) -> set[int]:
    """The parameters that decide whether these rules or weights apply, and what they do."""
    return {one.parameter for one in walk(node, Is)} | {one.parameter for one in walk(node, StandIn)}


def _stage(stage: declarations.Stage) -> _ByRelevantValues[Program]:
    programs = lru_cache(maxsize=1 << 17)(Program)
    return _ByRelevantValues(
        reads(stage.rules), lambda setting: programs(tuple(step.operation for step in steps(stage.rules, setting)))
    )
