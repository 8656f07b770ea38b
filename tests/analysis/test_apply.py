"""Stressing a file's words."""

import csv
import subprocess
import sys

from support import command, command_json, load, refusal

import metrical


def test_a_list_keeps_its_lines(write):
    lines = "# mine\nyiwarana.e\n\n1. ka\nkitap+lar{odd} 3  # books\nba..na\nyiwarana.e\n/ˈɡramatɨka/\n"
    result = command("apply", write("w.txt", lines), "-s", "warao")
    assert result.stdout.splitlines() == [
        "# mine",
        "yi0.wa1.ra0.na2.e0",
        "",
        "1. ka2",
        "ki0.ta2.p+lar0{odd} 3  # books",
        "# unreadable: ba..na",
        "yi0.wa1.ra0.na2.e0",
        "/ˌɡra.ma.ˈtɨ.ka/",
    ]
    assert "line 6" in result.stderr
    assert "`odd`" in result.stderr
    assert command("apply", "w.txt", "--strict").exit_code == 2


def test_standard_input():
    command = [sys.executable, "-m", "metrical", "apply", "-s", "warao"]
    assert (
        subprocess.run(command, input="banana\n", capture_output=True, text=True, check=True).stdout == "ba0.na2.na0\n"
    )


def test_a_table_keeps_its_rows_and_columns(write):
    grammar = write(
        "g.grammar", "mark verb on word\nstage a { main stress on final verb or initial X; block if closed }"
    )
    table = write("t.csv", 'word,pos,Zipf,language\ntata,noun,1.5,a\ntata,verb,2,b\ntan,"a, b",0,a\n')
    command("apply", table, "-g", grammar, "--column", "marks=pos", "-o", "out.csv")
    with open("out.csv", encoding="utf-8") as file:
        assert list(csv.reader(file)) == [
            ["word", "pos", "Zipf", "language", "stressed"],
            ["tata", "noun", "1.5", "a", "ta2.ta0{noun}"],
            ["tata", "verb", "2", "b", "ta0.ta2{verb}"],
            ["tan", "a, b", "0", "a", ""],
        ]
    assert command_json("apply", table, "-g", grammar)["words"][2]["skipped"] == "blocked"


def test_what_it_writes_fits_the_setting(write):
    words = write(
        "w.txt",
        "\n".join(
            word.translate({48: "", 49: "", 50: ""}) for word in metrical.generate(load("starter"), seed=1).words
        ),
    )
    for name, setting in (("pearl2009", "english"), ("idsardi1992", "koya")):
        for output in (f"{name}.txt", f"{name}.tsv"):
            command("apply", words, "-g", name, "-s", setting, "-o", output)
            fit = metrical.fit(load(name), output, setting=setting)
            assert fit.focus.score.tokens == fit.tokens > 20


def test_words_from_python():
    assert [word.stress for word in metrical.apply(load("nyberg1992"), ["banana", "ta"], "warao").words] == [
        (0, 2, 0),
        (2,),
    ]
    assert "assigns no stress" in refusal(metrical.apply, load("word-order"), ["banana"])
    assert "holds no words" in refusal(metrical.apply, load("starter"), [])
