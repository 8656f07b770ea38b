"""The files that the jobs read. They are made afresh, except Pearl's tables where ../shared has them."""

import random
import shutil
from itertools import product

from support import SHARED, USERS_GRAMMAR

HUGE = "extends nyberg1992\nparameter Q1..Q16 = 0 | 1\nstage extra after clash {{\n{}}}"
MARKED = """
parameter Scope = word | stem | morpheme | cyclic
parameter Dir = left | right
parameter Main = left | right
parameter QS = no | yes
parameter Which = accented | strong
mark accented on syllable
mark strong neutral on morpheme
weight H = rime >= 2 when QS=yes
weight L = not H
stage lexical { stress leftmost Which }
stage feet in Scope except neutral { parse from Dir into ('X L) or ('H) }
stage word { main stress at Main }
"""


def ipa_word(chance):
    syllables = [
        chance.choice(["p", "t", "k", "m", "s", "t͡ʃ", "pr", "ʃ"])
        + chance.choice(["a", "ɛ", "i", "ɔ", "aː", "au"])
        + chance.choice(["", "", "n", "s"])
        for _ in range(chance.randint(2, 6))
    ]
    syllables[-2] = "ˈ" + syllables[-2]
    return f"/{''.join(syllables)}/"


def patterns(chance):
    files = sorted((SHARED / "patterns").glob("*.txt"))
    if files:
        return [f"{file.stem}\t{word}" for file in files for word in file.read_text().splitlines()]
    print("../shared has no attested patterns, so random ones of their size stand in.")
    words = [word for n in range(2, 6) for word in product("LH", repeat=n)] + ["L" * 6, "L" * 7]
    rows = ((at, word, chance.randrange(len(word))) for at in range(41) for word in words)
    return [f"{at}\t[{' '.join(one + '1' * (n == main) for n, one in enumerate(word))}]" for at, word, main in rows]


def make(folder, large):
    chance = random.Random(1)

    def write(name, lines):
        (folder / name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")

    write("user.grammar", [USERS_GRAMMAR])
    write(
        "huge.grammar",
        [HUGE.format("".join(f"destress secondary after {'[X] ' * (n % 6)}[H] when Q{n}=1\n" for n in range(1, 17)))],
    )
    write(
        "megabyte.grammar",
        [
            "parameter A = x | y",
            "stage s {",
            *["  stress every syllable after [stressed] [unstressed] when A=y"] * 16_000,
            "}",
        ],
    )
    write("marked.grammar", [MARKED])
    write("patterns.tsv", ["language\tpronunciation", *patterns(chance)])
    write(
        "pattern.txt", (row.partition("\t")[2] for row in patterns(chance)[124:186])
    )  # the third: no ranking gives it
    write("tens.grammar", [f"parameter A1..A20 = {' | '.join('0123456789')}"])
    words = [ipa_word(chance) for _ in range(1_260_000 if large else 126_000)]
    for name, count in (("small", 5_000), ("medium", 126_000), ("large", 1_260_000)):
        write(f"{name}.tsv", (f"w{at}\t{word}" for at, word in enumerate(words[:count])))
    write("million.txt", chance.choices(words[:20_000], k=1_000_000))
    write("study.yaml", ["targets: all", "learners: [nyberg, race]", "noise: [0, 0.1]", "runs: 30", "seed: 1"])
    for name in ("condensed_HV.txt", "condensed_Hayes.txt"):
        if (SHARED / "brent" / name).exists():
            shutil.copy(SHARED / "brent" / name, folder)
        else:
            print(f"../shared has no {name}, so a random table of its size stands in.")
            forms = ["".join(form) for n in (2, 3, 4) for form in product("XxLlCc", repeat=n)]
            write(name, (f"{form} {chance.randint(1, 800)} 1" for form in chance.sample(forms, 250)))
