"""Tesar and Smolensky's constraints and the GLA, in plain Python. A word is a string of L and H."""

import re
from functools import cache

NAMES = (
    "WSP FootNonFin Iambic Parse FtBin WordFootLeft WordFootRight MainLeft MainRight AllFeetLeft AllFeetRight NonFinal"
)
NAMES = NAMES.split()


def footings(length):
    if not length:
        yield ""
    for piece, size in (("0", 1), ("(1)", 1), ("(10)", 2), ("(01)", 2)):
        yield from (piece + rest for rest in footings(length - size)) if size <= length else ()


@cache
def tableau(word):
    """Each candidate, such as (20)0, with its violations."""
    plain = list(footings(len(word)))
    candidates = [one[:at] + "2" + one[at + 1 :] for one in plain for at, digit in enumerate(one) if digit == "1"]
    return {one: violations(word, one) for one in candidates}


def contour(candidate):
    return re.sub("[()]", "", candidate)


def violations(word, candidate):
    stress, length = contour(candidate), len(word)
    feet = [(len(contour(candidate[: m.start()])), m[1]) for m in re.finditer(r"\((\d+)\)", candidate)]
    main = [foot for foot in feet if "2" in foot[1]]
    return (
        sum(weight == "H" and level == "0" for weight, level in zip(word, stress)),
        sum(foot[-1] != "0" for _, foot in feet),
        sum(foot[-1] == "0" for _, foot in feet),
        length - sum(len(foot) for _, foot in feet),
        sum(len(foot) == 1 and word[at] == "L" for at, foot in feet),
        int(candidate[0] != "("),
        int(candidate[-1] != ")"),
        *(sum(at for at, _ in main), sum(length - at - len(foot) for at, foot in main)),
        *(sum(at for at, _ in feet), sum(length - at - len(foot) for at, foot in feet)),
        int(candidate[-1] == ")"),
    )


def winning_contours(rows, order=(), weights=()):
    def badness(counts):
        return [counts[at] for at in order] if order else round(sum(w * n for w, n in zip(weights, counts)), 9)

    least = min(map(badness, rows.values()))
    return {contour(one) for one, counts in rows.items() if badness(counts) == least}


def gla_step(values, word, observed, chance):
    """Stochastic OT, with robust interpretive parsing."""
    noisy = [value + chance.gauss(0, 2) for value in values]
    order, rows = sorted(range(len(values)), key=lambda at: -noisy[at]), tableau(word)
    own = min(rows, key=lambda one: [rows[one][at] for at in order])
    if contour(own) != observed:
        parse = min((one for one in rows if contour(one) == observed), key=lambda one: [rows[one][at] for at in order])
        for at, (mine, its) in enumerate(zip(rows[own], rows[parse])):
            values[at] += 0.1 * ((mine > its) - (mine < its))
