"""Reading morpheme boundaries and marks."""

import random

import pytest
from support import command, command_json, refusal

import metrical

TEXT = "mark noun | verb on word\nmark clitic on morpheme\nmark accented on syllable\n"
TEXT += "stage a { stress accented; stress clitic; stress final noun }"
GRAMMAR = metrical.loads(TEXT)


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("parent+al{noun}", "pa.ren.t+al{noun}"),
        ("parent+al {noun}", "pa.ren.t+al{noun}"),
        ("pa2.ren0.t+al0{noun}", "pa.ren.t+al{noun}"),
        ("paRENT+al", "pa.ren.t+al"),
        ("parent{a}{b}+al{c, d}", "pa.ren.t{a}{b}+al{c}{d}"),
        ("mā+ta", "maː+.ta"),
        ("ma+a", "ma+a"),
        ("/pəˈɹɛnt+əl/{noun}", "pə.ɹɛn.t+əl{noun}"),
        ("/pəˈɹɛnt-əl{noun}/", "pə.ɹɛn.t+əl{noun}"),
        ("/ˈɡatː+o/", "ɡat.t+o"),
        ("p ə ɹ ˈɛ n t + ə l {noun}", "pə.ɹɛn.t+əl{noun}"),
        ("P AH0 R EH1 N T + AH0 L {noun}", "pə.ɹɛn.t+əl{noun}"),
        ("CVC+V{accented}", "CV.C+V{accented}"),
        ("[L H1 + L{accented}]{noun}", "CV.CVVC+.CV{accented}{noun}"),
        ("((b a 2)(n + a 0)){noun}", "ba.n+a{noun}"),
        ("b a 2 n + a 0", "ba.n+a"),
        ("ba{class1}.na", "ba{class1}.na"),
    ],
)
def test_tags_in_every_notation(text, read):
    word = GRAMMAR.word(text)
    assert str(word) == read
    assert GRAMMAR.word(word.notation) == word


def test_tags_move_no_syllable_break_and_are_written_back():
    chance = random.Random(1)
    for _ in range(500):
        letters = [*"".join(chance.choices(["ta", "stri", "an", "o", "kuu", "elp"], k=chance.randint(1, 4)))]
        plain = GRAMMAR.word(text := "".join(letters))
        for at in sorted(chance.sample(range(1, len(letters) + 1), min(3, len(letters))), reverse=True):
            letters.insert(at, chance.choice(["{x}", "{y}+", "+"]) if at < len(text) else "{x}")
        word = GRAMMAR.word(typed := "".join(letters))
        assert [one[:3] for one in word.syllables] == [one[:3] for one in plain.syllables]
        assert str(word).replace(".", "") == typed
        stressed = word._replace(stress=(2, *[chance.randint(0, 1) for _ in word.syllables[1:]]))
        assert GRAMMAR.word(stressed.notation) == stressed
        assert GRAMMAR.word(stressed.marked(stressed.stress)) == stressed


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("list.txt", "ˈparent{noun} 3\npaˈrent+al{noun, odd} 2\n"),
        ("digits.txt", "pa2.rent0{noun}\t3\npa0.ren2.t+al0{noun}{odd}\t2\n"),
        ("table.csv", 'word,pronunciation,count\nx,ˈparent{noun},3\ny,"paˈrent+al{noun, odd}",2\n'),
        ("headless.csv", "x,pa2+rent0{noun}\ny,pa0+.ren2.t+al0{noun odd}\n"),
        ("dictionary.tsv", "x\t/ˈparent/{noun}, /ˈperent/{noun}\ny\t/paˈrent+al/ {noun, odd}\n"),
        ("column.csv", "word,pronunciation,marks\nx,ˈparent,noun\ny,paˈrent+al,noun odd\n"),
    ],
)
def test_marks_in_files(name, text, write):
    corpus = metrical.read_words(write(name, text), GRAMMAR)
    assert [GRAMMAR.stress(datum.word) for datum in corpus] == [(0, 1), (0, 0, 1)]
    assert [note for _, note in corpus.notes if "mark `" in note] == [
        "The grammar does not declare the mark `odd`, so it is ignored."
    ]


TABLE = "word,ipa,pos,class\nrecord,/ˈrekord/,noun,\nrecord,/reˈkord/,verb,\nunto,/un{prefix}+ˈto+ta/,,clitic\n"


def test_columns_mark_the_word_or_its_stem(write):
    corpus = metrical.read_words(write("t.csv", TABLE), GRAMMAR, column={"marks": ["pos", "class"]})
    assert [str(datum.word) for datum in corpus] == ["re.kord{noun}", "re.kord{verb}", "un{prefix}+.to{clitic}+.ta"]


def test_a_clean_table_keeps_marks_that_the_grammar_does_not_declare(write):
    table = write("t.csv", TABLE)
    command("words", table, "--column", "marks=pos", "-o", "clean.tsv")
    before, after = metrical.read_words(table, GRAMMAR, column="marks=pos"), metrical.read_words("clean.tsv", GRAMMAR)
    assert [datum.word for datum in after] == [datum.word for datum in before]


def test_each_grammar_of_a_fit_reports_what_it_ignores(write):
    words, grammar = write("w.txt", "ˈbana{noun}\nˈbana{nuon}\nˈkana{nuon}\n"), write("g.grammar", TEXT)
    report = command("fit", words, "-g", grammar, "-g", "nyberg1992").stderr
    assert report.count("`nuon`, so it is ignored. Did you mean `noun`?") == 1
    assert report.count("mark `noun`") == 1


def test_a_word_with_rival_marks_is_left_out_with_its_cause(write):
    words, grammar = write("w.txt", "ˈbana{noun}\nˈbana{noun}{verb}\n"), write("g.grammar", TEXT)
    (skipped,) = command_json("words", words, "-g", grammar)["skipped_by_reason"].values()
    assert (skipped["first"]["title"], skipped["first"]["line"]) == ("One word cannot be both `noun` and `verb`", 2)


def test_a_column_cannot_say_which_syllable(write):
    table = write("t.csv", "ipa,marks\n/ˈbana/,accented\n")
    assert "not clear which syllable is `accented`" in refusal(metrical.read_words, table, GRAMMAR)
