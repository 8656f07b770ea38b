"""Each message is held with its source in snapshots/mistakes.txt. UPDATE_SNAPSHOTS=1 rewrites it."""

import os

from support import ROOT, command

SNAPSHOT = ROOT / "tests" / "snapshots" / "mistakes.txt"
EDGE = "parameter Edge = left | right\n"
STAGE = "stage top { main stress on first syllable from Edge }\n"
NOUN = "mark noun | verb on word\nstage top { main stress on initial noun }\n"
OT = "candidates { feet ('X X); one main }\nconstraint Parse = no unfooted syllable\n"
TS = ["str", "ba.na", "-g", "tesar-smolensky2000", "-s"]

GRAMMARS = {
    "a misspelt keyword": "paramter Edge = left | right",
    "commas between values": "parameter Edge = left, right",
    "one value": "parameter Edge = left",
    "a value twice": "parameter Edge = left | left",
    "a parameter twice": EDGE + EDGE,
    "an unclosed quote": 'parameter Edge "Stress is on the = left | right',
    "an unclosed stage": EDGE + "stage top {\n  main stress at Edge\n",
    "a stage that runs into the next": EDGE + "stage top {\n  main stress at Edge\nstage next {\n}",
    "a rule outside a stage": EDGE + "main stress at Edge",
    "a misspelt rule": EDGE + "stage feet { prase from Edge into (X X) }",
    "a misspelt when": EDGE + "stage clash { destress secondary wen Edge=left }",
    "a misspelt requires": EDGE + "parameter Size = two | three\nSize require Edge=left",
    "a programmer's equals": EDGE + "stage top { main stress at left when Edge==left }",
    "a template without brackets": EDGE + "stage feet { parse from Edge into X X }",
    "several errors of meaning": EDGE + "stage top {\n  main stress at Egde\n  stress every Heavy when Edge=rihgt\n}",
    "a parameter that is no edge": "parameter QS = no | yes\nstage top { main stress at QS }",
    "a parameter without its value": EDGE + "stage top { main stress at left when Edge }",
    "an ambiguous label": EDGE + "parameter Way = left | right\nstage top { main stress at Way when left }",
    "a cycle of dependencies": "parameter A = no | yes\nparameter B = no | yes\nA requires B=yes\nB requires A=yes",
    "an illegal default": "parameter A = no | yes\nparameter B = no | yes\nA=no requires B=yes",
    "an illegal language": "parameter A = no | yes\nparameter B = no | yes\nB requires A=yes\nlanguage odd = B=yes",
    "a parameter that nothing reads": EDGE + "parameter Spare = no | yes\n" + STAGE,
    "weights in a circle": "weight H = not L\nweight L = not H\nstage s { stress every H }",
    "a misspelt part of the syllable": "weight H = nucleas >= 2\nstage s { stress every H }",
    "a parameter tested as a weight": EDGE + "weight H = Edge=left\nstage s { stress every H }",
    "several main stresses": "weight H = coda >= 1\nstage top { main stress on every H }",
    "a sequence without brackets": "weight H = coda >= 1\nweight L = not H\nstage s { block if H L }",
    "heaviest without a scale": "stage top { main stress on leftmost heaviest syllable }",
    "a shape with an unknown letter": EDGE + "shapes CV CVN\n" + STAGE,
    "a misspelt parent": "extends nyberg1993",
    "a misspelt stage to replace": "extends nyberg1992\nstage fete { parse from left into (X) }",
    "a wrong example": EDGE + STAGE + "example Edge=right: ba.na -> 20",
    "an undeclared mark": "stage top { main stress on leftmost accented }",
    "a misspelt mark": "mark accented on syllable\nstage top { main stress on leftmost acented }",
    "a mark without its host": "mark accented\nstage top { stress accented }",
    "a mark on a foot": "mark accented on foot\nstage top { stress accented }",
    "a mark twice": "mark noun on word\nmark noun | verb on word\nstage top { stress noun }",
    "a mark with a weight's name": "weight H = long\nmark H on syllable\nstage top { stress H }",
    "a mark that is built in": "mark prefix on morpheme\nstage top { stress prefix }",
    "a diacritic for two marks": "mark high low on syllable = acute\nstage top { stress high or low }",
    "a macron for a mark": "mark accented on syllable = macron\nstage top { stress accented }",
    "a mark that nothing reads": "mark accented on syllable\nstage top { stress initial syllable }",
    "a mark tested with when": "mark noun on word\nstage top { stress initial syllable when noun }",
    "a misspelt scope": "stage feet in each morphem { parse from left into ('X X) }",
    "a scope that there is not": "stage feet in each foot { head at left }",
    "a misspelt cyclic": "stage feet ciclic { parse from left into ('X X) }",
    "a scope on a rule": "stage feet { parse from left into ('X X) in each morpheme }",
    "a parameter that is no scope": EDGE + "stage feet in Edge { parse from left into ('X X) }",
    "an undeclared exception": "stage feet cyclic except neutral { parse from left into ('X X) }",
    "a word's mark as an exception": "mark loan on word\nstage feet cyclic except loan { parse from left into ('X X) }",
    "a bracket's template without a direction": "stage pairs { put left bracket before (X X) }",
    "a misspelt mark in an example": NOUN + "example default: ba.na{nuon} -> 20",
    "wrong feet in an example": "stage feet { parse from left into (X 'X) }\nexample default: ba.na.na -> 0(10)",
    "unpaired feet in an example": "stage feet { parse from left into (X 'X) }\nexample default: ba.na.na -> (010",
    "rival marks in an example": NOUN + "example default: ba.na{noun}{verb} -> 20",
    "constraints without candidates": "constraint Parse = no unfooted syllable",
    "candidates without constraints": "candidates { one main }",
    "constraints beside stages": OT + "stage top { main stress at left }",
    "a candidate's foot without a head": "candidates { feet (X X) }\nconstraint Parse = no unfooted syllable",
    "a rule among candidates": "candidates { parse from left into ('X X) }",
    "a constraint without no": OT + "constraint Clash = [stressed] [stressed]",
    "a star in a constraint's name": OT + "constraint *Clash = no [stressed] [stressed]",
    "a constraint twice": OT + "constraint Parse = no unfooted final syllable",
    "an undeclared weight in a constraint": OT + "constraint WSP = no unstressed H",
    "align without an edge": OT + "constraint Left = align every foot",
    "align to no edge": OT + "constraint Left = align every foot lefft",
    "extrametricality in a constraint": OT + "constraint NonFin = some extrametrical syllable",
    "a misspelt constraint in a language": OT + "language mine = Prase",
}
ARGUMENTS = {
    "unpaired brackets": ["str", "((v a n 0)(c o u 0)(v e r 2)"],
    "a stress digit of 3": ["str", "van0.cou3.ver0"],
    "a syllable without a vowel": ["str", "bot.tl"],
    "an unknown IPA symbol": ["str", "/ˈbaSa/"],
    "an unclosed transcription": ["str", "/ˈba.na"],
    "an empty syllable": ["str", "ba..na"],
    "a phrase": ["str", "van couver"],
    "weights without brackets": ["str", "LHL"],
    "an unknown phone": ["str", "AA1 K TT AH0"],
    "an unclosed mark": ["str", "ba.na{noun"],
    "a mark before its morpheme": ["str", "{prefix}za+bor"],
    "a prefix alone": ["str", "za{prefix}"],
    "a misspelt language": ["str", "ba.na", "-s", "waroa"],
    "too few digits": ["str", "ba.na", "-s", "1010"],
    "a digit too high": ["str", "ba.na", "-s", "00000000002"],
    "an unknown parameter": ["str", "ba.na", "-s", "P11=yes"],
    "an unknown value": ["str", "ba.na", "-s", "warao,P9=off"],
    "an illegal setting": ["str", "ba.na", "-s", "P5=nucleus"],
    "a misspelt constraint": [*TS, "WSP >> Prase"],
    "a constraint ranked twice": [*TS, "WSP >> Parse >> WSP"],
    "a ranking that ends too soon": [*TS, "WSP >>"],
    "a ranking with weights": [*TS, "WSP=3 >> Parse"],
    "a negative weight": [*TS, "WSP=-1"],
    "a word too long for a tableau": ["str", "ba" * 13, *TS[2:4]],
    "a misspelt grammar": ["str", "ba.na", "-g", "pearl"],
}


def test_each_typical_mistake_gets_its_place_its_cause_and_a_fix(write):
    results = {name: (text, command("check", write("mine.grammar", text))) for name, text in GRAMMARS.items()}
    results |= {name: (" ".join(arguments), command(*arguments)) for name, arguments in ARGUMENTS.items()}
    for name, (_, result) in results.items():
        assert result.exit_code == (2 if name in ARGUMENTS else 0 if "nothing reads" in name else 1), name
        assert "hint:" in result.output, name
        assert "^" in result.output or name in ("a misspelt grammar", "a word too long for a tableau"), name
    shown = "".join(
        f"===== {name}\n{source.strip()}\n-----\n{result.output}\n" for name, (source, result) in results.items()
    )
    if os.environ.get("UPDATE_SNAPSHOTS"):
        SNAPSHOT.write_text(shown, encoding="utf-8")
    assert shown == SNAPSHOT.read_text(encoding="utf-8")
