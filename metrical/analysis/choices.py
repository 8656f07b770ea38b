"""Settings of one or two grammars, taken together."""

from collections.abc import Sequence

from metrical.dsl import Setting, problem
from metrical.grammar import Grammar
from metrical.stress.kinds import Kinds
from metrical.words.word import Comparison

Choice = tuple[Grammar, Setting]


def grammars_of(choices: Sequence[Choice]) -> list[Grammar]:
    grammars = list(dict.fromkeys(grammar for grammar, _ in choices))
    if len({grammar.kind for grammar in grammars}) > 1:
        kinds = " and ".join(f"{grammar.name} ({grammar.kind})" for grammar in grammars)
        raise problem(
            f"{kinds} are not about the same data", hint="Compare two grammars of stress, or two of sentences."
        )
    return grammars


def kinds_of(choices: Sequence[Choice]) -> Kinds:
    weighers = (grammar.compiler.weigher(setting) for grammar, setting in choices)
    return Kinds(weighers, [grammar.theory for grammar in grammars_of(choices)])


def shared_comparison(grammars: Sequence[Grammar], asked: Comparison | None, data: Comparison = "full") -> Comparison:
    """The finest that suits all the grammars."""
    modes = [grammar.comparison(asked, data) for grammar in grammars if grammar.kind == "stress"]
    return "stressed" if "stressed" in modes else modes[0] if modes else "full"
