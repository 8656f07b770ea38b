"""Compiling: a theory and a setting give a pipeline of parameter-free operations."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from operator import itemgetter
from typing import Generic, NamedTuple, TypeVar

from metrical.dsl import OPPOSITE, Operation, Setting, Term, Theory, bind, mentioned, theory, walk
from metrical.dsl import operations as op
from metrical.learner import holds
from metrical.words.phonology import Phonology
from metrical.words.word import Contour, Syllables

from .operations import fold
from .weighing import Weigher

Part = TypeVar("Part")


class Step(NamedTuple):
    """A rule that is in force, with its parameters filled in."""

    rule: theory.Rule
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
    def __init__(self, source: Theory, phonology: Phonology) -> None:
        self.theory, self.phonology = source, phonology
        self._names = {*(weight.name for weight in source.weights), *op.FEATURES}
        self._classes = {*phonology.declared, *theory.BUILT_IN_CLASSES}
        self._weigher = lru_cache(maxsize=1 << 10)(Weigher)
        self._stages = [self._stage(stage) for stage in source.stages]
        weights = self._weights_read()
        self._hiding = tuple(
            rule for stage in source.stages for rule in stage.rules if any(walk(rule, op.HideConsonant))
        )
        self.weight_parameters = self.reads(weights)
        self.weigher = _ByRelevantValues(
            self.weight_parameters | self.reads(self._hiding), lambda setting: self._weigher_under(setting, weights)
        )

    def pipeline(self, setting: Setting) -> Pipeline:
        return Pipeline(self.weigher(setting), tuple([stage(setting) for stage in self._stages]))

    def full_weigher(self, setting: Setting) -> Weigher:
        """With the classes that only cues read."""
        return self._weigher_under(setting, self.theory.weights)

    def steps(self, rules: tuple[theory.Rule, ...], setting: Setting) -> tuple[Step, ...]:
        steps = []
        for rule in rules:
            if holds(rule.condition, setting):
                operation, body = self.bound(rule.operation, setting), self.steps(rule.body, setting)
                if isinstance(operation, op.Guarded):
                    operation = op.Guarded(operation.guard, tuple(step.operation for step in body))
                steps.append(Step(rule, operation, body))
        return tuple(steps)

    def bound(self, node: Part, setting: Setting) -> Part:
        def value_of(term: Term) -> str:
            at = self._stand_in(term)
            return str(term if at is None else self.theory.parameters[at].meanings[setting[at]])

        return bind(node, value_of)

    def reads(self, node: object) -> set[int]:
        """The parameters that decide whether these rules or weights apply, and what they do."""
        conditions = [rule.condition for rule in walk(node, theory.Rule)]
        conditions += [when for weight in walk(node, theory.Weight) for _, when in weight.clauses]
        stand_ins = {self._stand_in(term) for term in walk(node, Term)}
        return {at for at in stand_ins if at is not None}.union(*map(mentioned, conditions))

    def _stand_in(self, term: Term) -> int | None:
        own = {"feature": self._names, "segments": self._classes}.get(term.role, OPPOSITE)
        literal = term.role == "name" or term in own or (term.role == "number" and term.isdigit())
        return None if literal else self.theory.parameters.positions.get(term)

    def _stage(self, stage: theory.Stage) -> _ByRelevantValues[Program]:
        programs = lru_cache(maxsize=1 << 17)(Program)

        def build(setting: Setting) -> Program:
            return programs(tuple(step.operation for step in self.steps(stage.rules, setting)))

        return _ByRelevantValues(self.reads(stage.rules), build)

    def _weights_read(self) -> tuple[theory.Weight, ...]:
        """Built-in classes would keep apart words that the rules treat alike, so only those in use count."""
        declared = [weight for weight in self.theory.weights if not weight.built_in]
        named = {*walk((self.theory.stages, *declared), Term), *self.theory.scale}
        named.update(meaning for parameter in self.theory.parameters for meaning in parameter.meanings)
        return tuple(w for w in self.theory.weights if not w.built_in or w.name in named or w.moras)

    def _weigher_under(self, setting: Setting, weights: tuple[theory.Weight, ...]) -> Weigher:
        classes = tuple(
            (
                weight.name,
                tuple(self.bound(test, setting) for test, when in weight.clauses if holds(when, setting)),
                None if weight.moras is None else int(self.bound(weight.moras, setting)),
            )
            for weight in weights
        )
        operations = tuple(step.operation for step in self.steps(self._hiding, setting))
        hiding = tuple(dict.fromkeys(walk(operations, op.HideConsonant)))
        return self._weigher(self.phonology, classes, self.theory.scale, hiding)
