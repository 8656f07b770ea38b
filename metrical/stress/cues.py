"""Whether a sample of stressed words shows a grammar's cue."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from metrical.dsl import Operation, Setting, syntax
from metrical.dsl import operations as op
from metrical.memo import Memo
from metrical.words.word import Word

from .form import Form
from .operations import fold
from .patterns import having, passes
from .pipeline import Compiler
from .weighing import Weigher

Checker = Callable[[Sequence[Word]], bool]
_Analysis = tuple[Weigher, tuple[Operation, ...]]


class CueReader:
    """A cue sees a word's own stress, with the weights and extrametricality of the values set so far, and no feet."""

    def __init__(self, compiler: Compiler) -> None:
        self._compiler = compiler
        self._readers = lru_cache(maxsize=1 << 8)(_reader)
        self._shared_checker = lru_cache(maxsize=1 << 12)(self._make_checker)
        self._checker = lru_cache(maxsize=1 << 16)(self._find_checker)

    def shown(self, cue: int, sample: Sequence[Word], setting: Setting) -> bool:
        return self._checker(cue, setting)(sample)

    def _find_checker(self, cue: int, setting: Setting) -> Checker:
        tests = self._compiler.bound(self._compiler.theory.cues[cue].tests, setting)
        return self._shared_checker(tests, self._analyse(setting))

    def _make_checker(self, tests: tuple[syntax.CueTest, ...], analysis: _Analysis) -> Checker:
        read = self._readers(analysis)
        has = [Memo(partial(_has, op.Guard(test.patterns))) for test in tests]

        def check(sample: Sequence[Word]) -> bool:
            forms = set(map(read, sample))
            return all(_passes(test, forms, known) for test, known in zip(tests, has))

        return check

    def _analyse(self, setting: Setting) -> _Analysis:
        operations = (one for program in self._compiler.pipeline(setting).programs for one in program.operations)
        hiding = tuple(one for one in operations if isinstance(one, op.HideConsonant | op.HideSyllable))
        return self._compiler.full_weigher(setting), hiding


def _reader(analysis: _Analysis) -> Callable[[Word], Form]:
    weigher, hiding = analysis

    @lru_cache(maxsize=1 << 15)
    def read(word: Word) -> Form:
        form = fold(hiding, weigher.form(word.syllables))
        assert form and word.stress is not None
        return form.with_contour(word.stress)

    return read


def _has(guard: op.Guard, form: Form) -> bool:
    return passes(form, guard, form.profile.whole)


def _passes(test: syntax.CueTest, forms: set[Form], has: Memo[Form, bool]) -> bool:
    if test.quantifier == "two":
        contours: dict[tuple[int, int], tuple[int, int]] = {}
        for form in forms:
            whole, stress = form.profile.whole, (form.stressed, form.main)
            alike = having(form, (op.Feature(test.alike_in),), whole) if test.alike_in else 0
            if contours.setdefault((whole, alike), stress) != stress:
                return True
        return False
    found = map(has.__getitem__, forms)
    return all(found) if test.quantifier == "every" else any(found) == (test.quantifier == "some")
