"""Random grammars on random words."""

from hypothesis import given, settings
from hypothesis import strategies as st

import metrical
from metrical.analysis.predictions import tabulate
from metrical.theories.outputs import Outputs
from metrical.views.derivation import show_derivation
from metrical.views.jupyter import preformatted

DECLARATIONS = """
parameter E = left | right
parameter Q = no | yes | more
weight S = nucleus >= 2 and coda >= 1 when Q=more
weight H { nucleus >= 2; coda has sonorant when Q=yes; onset is voiceless and final when Q=more }
weight L = not H
scale S > H > L
moras H = 2
"""


def one_of(*choices):
    return st.sampled_from(choices)


def filled(template, *parts):
    return st.builds(template.format, *parts)


edge = one_of("left", "right", "E", "opposite E")
feature = one_of(
    "X",
    "H",
    "L",
    "S",
    "stressed",
    "unstressed",
    "secondary",
    "weak",
    "unfooted",
    "nonfinal",
    "heaviest",
    "closed",
    "not at E",
)
item = filled("[{}]{}", feature, one_of("", "", "", "*", "+", "?"))
foot = st.one_of(
    filled("({} '[{}])", item, feature),
    filled("('[{}] {})", feature, item),
    filled("({} {})", item, item),
    one_of("(X)", "('X)", "(moras = 2)", "(syllables <= 3)"),
)
pattern = st.lists(item | foot, min_size=1, max_size=3).map(" ".join)
context = st.one_of(
    st.just(""),
    filled("{} {}", one_of("before", "after", "except beside"), pattern),
    filled("in {}", foot),
    filled("within 3 of {}", edge),
)
single = filled("{} syllable {} {}", one_of("leftmost", "rightmost"), feature, context)
selector = single | filled("every syllable {} {}", feature, context | st.just("in each foot"))
action = st.one_of(
    filled("extrametrical {} at {}", one_of("syllable", "L", "foot", "consonant", "nasal consonant"), edge),
    filled("parse {} from {} into {} or {}{}", one_of("", "once"), edge, foot, foot, one_of("", ", skipping L")),
    filled("head at {}", edge),
    filled("main stress at {}", edge),
    filled("main stress on {} or {}", single, single),
    filled("{} {}{}", one_of("stress", "head", "destress", "defoot"), selector, one_of("", ", from E")),
    filled("block if [H] {}", pattern),
)
rule = st.one_of(
    filled("{} {}", action, one_of("", "", "when Q=yes", "when E=left or Q=more")),
    filled("if {} {{ restore extrametrical; {} }}", pattern, action),
)
stages = st.lists(st.lists(rule, min_size=1, max_size=3), min_size=1, max_size=3)
words = st.lists(
    st.lists(one_of("a", "ta", "daa", "tan", "dat", "taan", "stant"), min_size=1, max_size=8).map(".".join),
    min_size=1,
    max_size=6,
)


@settings(max_examples=150)
@given(stages, words)
def test_traced_and_bulk_derivation_agree_and_give_at_most_one_main_stress(stages, texts):
    grammar = metrical.loads(
        DECLARATIONS + "\n".join(f"stage s{at} {{ {'; '.join(rules)} }}" for at, rules in enumerate(stages))
    )
    choices, words = [(grammar, setting) for setting in grammar.settings], [grammar.word(text) for text in texts]
    representatives, columns = grammar.domain.group(choices, [word.syllables for word in words])
    table = tabulate(choices, representatives, outputs := Outputs("full"))
    for row, setting in zip(table.rows, grammar.settings):
        for column, word in zip(columns, words):
            derivation = grammar.derive(word, setting)
            assert derivation.stress == outputs.output(table.cells[row, column]) == grammar.stress(word, setting)
            assert (derivation.stress or ()).count(2) <= 1
    assert "result" in preformatted(show_derivation(derivation), width=30)
