"""A theory that lists sentences, each with the settings that license it."""

from functools import cached_property

from metrical.dsl import Condition, Setting, declarations
from metrical.words.word import Comparison

from .domains.sentences import Sentences
from .grammar import Grammar


class SentenceGrammar(Grammar):
    domain = Sentences()

    def output(self, hypothesis: Setting, item: str, comparison: Comparison | None) -> bool | None:
        """A sentence may name its force, as in `Q: Aux S Verb`. A pattern without one takes any."""
        conditions = (one for key in {item, item.rpartition(": ")[2]} for one in self._conditions.get(key, ()))
        return any(condition.holds(hypothesis) for condition in conditions) or None

    def outcome(self, example: declarations.Example) -> tuple[str, str]:
        licensed = self.output(example.setting, " ".join(example.word.strip('"“”').split()), None)
        return self.domain.show_output(licensed), "Correct the example, or the sentence's condition."

    @cached_property
    def _conditions(self) -> dict[str, list[Condition]]:
        conditions: dict[str, list[Condition]] = {}
        for pattern, condition in self.declarations.sentences:
            conditions.setdefault(pattern, []).append(condition)
        return conditions
