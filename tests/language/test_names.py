"""A grammar's own labels and languages are never taken for digits or keywords."""

import shlex

import pytest
from support import command, command_json, load, refusal

import metrical

WINDOW = "parameter Window = 1 | 2 | 3\nstage s { main stress on leftmost syllable within Window of right }\n"
HIDDEN = """parameter Hidden = final | none
stage s { extrametrical syllable at right when final; main stress on syllable at right }
"""


def test_a_tuple_holds_value_numbers_whatever_the_labels_are():
    grammar = metrical.loads(WINDOW)
    assert [grammar.setting(one) for one in grammar.settings] == [(0,), (1,), (2,)]
    assert [grammar.stress("ta.ta.ta", one) for one in grammar.settings] == [(0, 0, 2), (0, 2, 0), (2, 0, 0)]
    assert [grammar.setting(text) for text in ("1", "Window=1", "#*1")] == [(0,), (0,), (1,)]


def test_a_tuple_is_not_taken_for_a_language_named_in_digits():
    grammar = metrical.loads("parameter A1..A2 = x | y\nlanguage 01 = A1=y")
    assert (grammar.setting((0, 1)), grammar.setting("01")) == ((0, 1), (1, 0))


@pytest.mark.parametrize("setting", [(3,), (-1,), (0, 0), (), (0.5,)])
def test_a_tuple_that_is_no_setting_is_refused(setting):
    assert "is not a setting" in refusal(metrical.loads(WINDOW).setting, setting)


@pytest.mark.parametrize("targets", ["[Window=1, Window=2, Window=3]", "[1, 2, 3]", "all"])
def test_a_study_keeps_every_target(write, targets):
    write("study.yaml", f"grammars: {write('window.grammar', WINDOW)}\ntargets: {targets}\nruns: 1")
    assert [row["target"] for row in metrical.run("study.yaml", workers=1).rows] == ["0", "1", "2"]


def test_targets_that_mix_digits_with_numeric_labels_are_refused(write):
    assert "#*1" in refusal(metrical.learn, metrical.loads(WINDOW), target=["0", "1", "2"])
    write("study.yaml", f"grammars: {write('window.grammar', WINDOW)}\ntargets: [0, 1, 2]\nruns: 1")
    assert "#*1" in refusal(metrical.run, "study.yaml")


@pytest.mark.parametrize(
    ("text", "derived"),
    [
        (WINDOW + "example Window=2: ta.ta.ta -> 200", [0, 2, 0]),
        ("stage s { stress final }\nexample default: ((t a 0)(t a 2)) -> 10", [0, 1]),
    ],
)
def test_the_command_that_a_failed_example_suggests_derives_that_example(write, text, derived):
    (failure,) = metrical.check(write("my file.grammar", text)).diagnostics
    assert command_json(*shlex.split(failure.hint.partition("metrical ")[2], comments=True))[0]["stress"] == derived


def test_a_label_none_is_a_label():
    grammar = metrical.loads(HIDDEN)
    assert metrical.learn(grammar, "npl", target="none", bias="none").runs[0].figures["set_at"] == {"Hidden": 0}
    assert metrical.learn(grammar, target="none", start="none").runs[0].figures["expansions"] == 0
    unbiased = metrical.learn(load("pearl2009"), "npl", target="english", bias="none", max_examples=1)
    assert unbiased.runs[0].figures["set_at"] == {}


def test_a_language_named_random_is_that_language(write):
    write("mine.grammar", HIDDEN + "language random = none")
    runs = command_json("learn", "-g", "mine.grammar", "-t", "random", "--runs", 20)["runs"]
    rows = metrical.run(write("study.yaml", "grammars: mine.grammar\ntargets: random\nruns: 20"), workers=1).rows
    assert {one["target"] for one in (*runs, *rows)} == {"1"}


def test_requiring_a_label_nothing_is_ambiguous():
    assert "A=nothing" in refusal(
        metrical.loads, "parameter A = all | nothing\nparameter B = x | y\nB requires nothing"
    )


def test_two_grammars_alone_are_compared_at_their_defaults(write):
    write("a.grammar", "stage s { main stress on initial }")
    write("b.grammar", HIDDEN)
    found = command_json("diff", "a.grammar", "b.grammar")
    assert (found["settings"], found["shortest"][0]) == (
        ["", "0"],
        {"word": "CV.CV.CV", "first": "200", "second": "020"},
    )
    assert "Equivalent" in command("diff", "nyberg1992", "dresher-kaye1990").stdout
    assert command_json("learn", "-g", "b.grammar", "-t", "a.grammar", "--max-examples", 5)["runs"][0]["target"] == ""
