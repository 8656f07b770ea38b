import pytest

import metrical

GRAMMAR = """
parameter Edge = left | right
weight H = rime >= 2
stage s {{ {rules} }}
cue Edge=right: some word has {pattern}
"""
HIDING = "extrametrical syllable at right"


def cued(rules, pattern, word):
    grammar = metrical.loads(GRAMMAR.format(rules=f"{rules}; main stress at Edge", pattern=pattern))
    (support,) = metrical.orders(grammar, metrical.parse_words([word]), "right", "cues").support
    return support.shares["right"] == 1


@pytest.mark.parametrize(
    "rules",
    [
        f"{HIDING} if [X] [X] [X]",
        f"if [X] [X] [X] {{ if no stress {{ {HIDING} }} }}",
        f"parse from left into ('X X); {HIDING} if unfooted",
        f"block; {HIDING} if [X] [X] [X]",
    ],
)
def test_a_cue_sees_extrametricality_just_where_the_derivation_has_it(rules):
    assert cued(rules, "main at right", "ta0.ta2.ta0")
    assert not cued(rules, "main at right", "ta2.ta0")


def test_a_cue_sees_a_consonant_that_is_hidden_under_an_if():
    rules = "extrametrical consonant at right if [X] [X] [X]"
    assert [cued(rules, "final H", word) for word in ("ta2.tan0", "ta2.ta0.tan0")] == [True, False]


def test_a_syllable_that_is_hidden_twice_is_one_syllable():
    assert cued(f"{HIDING}; restore extrametrical; {HIDING}", "main at right", "ta0.ta2.ta0")
