"""Each test is a tiny grammar, a word and the result."""

import pytest
from support import digits

import metrical

WEIGHT = "weight H = rime >= 2\nweight L = not H\nmoras H = 2\n"
TROCHEES = "parse from left into ('X X)"


def stress(rules, word, declarations=WEIGHT, setting=None):
    return digits(metrical.loads(f"{declarations}\nstage only {{ {rules} }}").stress(word, setting))


def weights(declarations, word):
    return " ".join(metrical.loads(f"{declarations}\nstage only {{ }}").derive(word).stages[0].structure.weights)


RULES = {
    "left-over syllables stay unfooted": (TROCHEES, "[L L L L L]", "10100"),
    "a later template makes them degenerate feet": (f"{TROCHEES} or ('X)", "[L L L L L]", "10101"),
    "feet are built from the right": ("parse from right into ('X X)", "[L L L L L]", "01010"),
    "feet can be ternary": ("parse from left into (X 'X X)", "[L L L L L L]", "010010"),
    "a template can have optional parts": ("parse from left into ('X L? L?)", "[L L H L L L]", "101001"),
    "feet can be unbounded": ("parse from right into (L* 'X)", "[L H L L]", "0101"),
    "feet can be measured in moras": ("parse from left into (moras = 2); head at left", "[L L H L H]", "10101"),
    "a foot can be built once": ("parse once from right into ('X X)", "[L L L L L]", "00010"),
    "a second pass foots what is left": (
        f"parse once from right into ('X X); {TROCHEES}",
        "[L L L L L L L]",
        "1010010",
    ),
    "a syllable can be skipped after each foot": (f"{TROCHEES}, skipping L", "[L L L L L H L]", "1001010"),
    "a head can be chosen in each foot": (
        "parse from left into (X X); head leftmost heaviest syllable in each foot",
        "[L H H H]",
        "0110",
    ),
    "a left bracket groups what follows": (
        "put left bracket before H; group by brackets; head at right",
        "[L H L L H]",
        "00011",
    ),
    "a right one what precedes": (
        "put right bracket after H; group by brackets; head at left",
        "[L H L L H L]",
        "101000",
    ),
    "brackets can mark off threes": (
        "put right bracket after (X X X), from left; group by brackets; head at right",
        "[L L L L L L L L]",
        "00100100",
    ),
    "they count from the last bracket": (
        "put left bracket before H; put right bracket after (X X), from left; group by brackets; head at right",
        "[L L L H L L L]",
        "0100101",
    ),
    "a bracket can avoid another": (
        "put left bracket before H not before-bracket, from right; group by brackets; head at left",
        "[H H H H]",
        "0101",
    ),
    "brackets do not group extrametrical syllables": (
        "put left bracket before initial X; extrametrical X at right; group by brackets; head at right",
        "[L L L]",
        "010",
    ),
    "an extrametrical mora makes a heavy syllable light": ("extrametrical mora at right; stress H", "[H H]", "10"),
    "and takes a light one with it": ("extrametrical mora at right; stress X at right", "[L L L]", "010"),
    "it leaves a heavy one in the domain": ("extrametrical mora at right; stress X at right", "[L L H]", "001"),
    "two can go": ("extrametrical mora at right; extrametrical mora at right; stress X at right", "[L L H]", "010"),
    "head at leaves a headed foot alone": (
        "parse from left into (X X); head every H; head at left",
        "[L H L L]",
        "0110",
    ),
    "a syllable can be extrametrical": ("extrametrical syllable at right; stress syllable at right", "[L L L]", "010"),
    "or only a light one": ("extrametrical L at right; stress syllable at right", "[L L H]", "001"),
    "but never the whole word": (
        "extrametrical syllable at left; extrametrical syllable at right; stress syllable",
        "[L L]",
        "01",
    ),
    "a foot can be extrametrical": (
        f"{TROCHEES}; extrametrical foot at right; main stress at right",
        "[L L L L]",
        "2010",
    ),
    "but only at the very edge": (
        f"{TROCHEES}; extrametrical foot at right; main stress at right",
        "[L L L L L]",
        "10200",
    ),
    "or only one of some kind": (
        f"{TROCHEES}; extrametrical (L L) at right; main stress at right",
        "[L L H L]",
        "1020",
    ),
    "and not the only one": (f"{TROCHEES}; extrametrical foot at right; main stress at right", "[L L]", "20"),
    "weight is judged after a consonant is hidden": (
        "extrametrical consonant at right; stress every H",
        "tan.tan",
        "10",
    ),
    "one consonant alone is hidden": ("extrametrical consonant at right; stress every H", "ta.tant", "01"),
    "or only one of some class": ("extrametrical nasal consonant at right; stress every H", "ta.tat", "01"),
    "what is restored can be stressed": (
        "extrametrical syllable at right; restore extrametrical; stress final",
        "[L L]",
        "01",
    ),
    "main stress can seek weight in a window": (
        "main stress on leftmost H within 3 of right or rightmost syllable",
        "[H L H H]",
        "0020",
    ),
    "and has a default": (
        "main stress on leftmost H within 2 of right or second syllable from left",
        "[H L L L]",
        "0200",
    ),
    "main stress before footing is never a weak syllable": (
        f"main stress on second syllable from left; {TROCHEES}",
        "[L L L L L]",
        "02010",
    ),
    "a new main stress demotes the old": ("main stress on initial; main stress on final", "[L L]", "12"),
    "a clash is resolved at once": ("stress every syllable; destress syllable after stress", "[L L L L]", "1000"),
    "or in a sweep": ("stress every syllable; destress syllable after stress, from left", "[L L L L]", "1010"),
    "a lapse is filled": (
        "stress initial; stress syllable after [unstressed] [unstressed], from left",
        "[L L L L L L L]",
        "1001001",
    ),
    "a context can be an exception": ("stress initial; stress final except after stress", "[L L]", "10"),
    "a context can be a foot": (f"{TROCHEES} or ('X); destress syllable in unary foot after (X L)", "[L L L]", "100"),
    "defooting frees syllables": (f"{TROCHEES}; defoot final; parse from left into (X 'X)", "[L L L L]", "1001"),
    "a filter blocks": (f"{TROCHEES}; block if weak H", "[L H]", "-"),
    "and lets the rest through": (f"{TROCHEES}; block if weak H", "[H L H]", "100"),
    "a guard is tested once for its block": ("if no stress { stress initial; stress final }", "[L L L]", "101"),
    "adjectives narrow from the right": ("stress heaviest nonfinal syllable", "[L L H]", "110"),
}


@pytest.mark.parametrize("name", RULES)
def test_rule(name):
    rules, word, contour = RULES[name]
    assert stress(rules, word, WEIGHT + "scale H > L") == contour


def test_a_parameter_can_stand_for_an_edge_a_number_or_a_weight():
    declarations = WEIGHT + "parameter E = start (left) | end (right)\nparameter N = 1 | 3\nparameter W = L | H"
    rule = "stress every W within N of opposite E"
    assert stress(rule, "[H L H H]", declarations, "start,N=3,H") == "0011"
    assert stress(rule, "[L L H L]", declarations, "end,N=1,L") == "1000"


def test_weight_can_read_segments_and_position():
    declarations = """class N = m n
        weight Nasal = coda has N
        weight Voiceless = onset is voiceless and not final
        weight Reduced = nucleus is central"""
    assert weights(declarations, "/tam.dat.stə.ka/") == "Nasal,Voiceless  Voiceless,Reduced "


def test_shapes_can_use_classes_edges_and_frequencies():
    grammar = metrical.loads(
        """class N = nasal
           shapes CV (9) CVN (1)
           shapes CVCC at right
           weight H = coda has sonorant
           stage only { main stress on leftmost H or leftmost syllable }"""
    )
    words = metrical.generate(grammar, None, 2_000, lengths="2-2", seed=1).words
    assert set(words) == {"CV2.CV0", "CV0.CVN2", "CV2.CVCC0", "CVN2.CV0", "CVN2.CVN0", "CVN2.CVCC0"}
    assert sum(word.startswith("CVN") for word in words) == pytest.approx(200, abs=45)


def test_templates_do_not_backtrack_on_the_longest_word():
    assert stress(f"parse from left into ({'X* ' * 30} 'H)", ".".join(["ba"] * 64)) == "0" * 64


@pytest.mark.parametrize("mention", ["", "weight O = open", "weight Any = nucleus >= 1", "parameter K = open | closed"])
def test_only_a_class_with_a_count_of_moras_decides_them(mention):
    declarations = f"weight R = nucleus is central\nmoras R = 0\n{mention}"
    assert stress("parse from left into (moras = 2); head at left", "/ta.tə.ta.ta/", declarations) == "1000"


def test_without_a_count_of_moras_one_is_what_makes_a_syllable_heavier():
    rules, long = "extrametrical mora at right; stress X at right", "weight H = nucleus >= 2"
    assert [stress(f"{rules}; destress H", word, long) for word in ("ta.tan", "ta.taan")] == ["10", "01"]


def test_a_weight_may_be_called_mora():
    assert stress("extrametrical mora at right; stress X at right", "[L H]", "weight mora = long") == "10"


def test_an_example_can_assert_feet():
    grammar = "stage a { parse from left into (X 'X) }\nexample default: [L L L] -> "
    assert metrical.check(metrical.loads(grammar + "(01)0")).ok
    (failure,) = metrical.check(metrical.loads(grammar + "0(10)")).diagnostics
    assert failure.title == "The example gives (01)0, not 0(10)"
