"""Whether a sample of stressed words shows a grammar's cue."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from metrical.dsl import Operation, Setting, syntax
from metrical.dsl import operations as op
from metrical.words.word import Word

from .form import Form
from .operations import fold
from .patterns import having, passes
from .pipeline import Compiler
from .weighing import Weigher

_Analysis = tuple[Weigher, tuple[Operation, ...]]


class CueReader:
    """A cue sees a word's own stress, with the weights and extrametricality of the values set so far, and no feet."""

    def __init__(self, compiler: Compiler) -> None:
        self._compiler = compiler
        self._analysis = lru_cache(maxsize=1 << 12)(self._analyse)
        self._bound = lru_cache(maxsize=1 << 16)(
            lambda at, setting: compiler.bound(compiler.theory.cues[at].tests, setting)
        )
        self._readers = lru_cache(maxsize=1 << 8)(_reader)

    def shown(self, cue: int, sample: Sequence[Word], setting: Setting) -> bool:
        forms = set(map(self._readers(self._analysis(setting)), sample))
        return all(_passes(test, forms) for test in self._bound(cue, setting))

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


def _passes(test: syntax.CueTest, forms: set[Form]) -> bool:
    if test.quantifier == "two":
        contours: dict[tuple[int, int], tuple[int, int]] = {}
        for form in forms:
            whole, stress = form.profile.whole, (form.stressed, form.main)
            alike = having(form, (op.Feature(test.alike_in),), whole) if test.alike_in else 0
            if contours.setdefault((whole, alike), stress) != stress:
                return True
        return False
    guard = op.Guard(test.patterns)
    found = (passes(form, guard, form.profile.whole) for form in forms)
    return all(found) if test.quantifier == "every" else any(found) == (test.quantifier == "some")
