"""Two theories, rule by rule. A word is a sequence of shapes, such as ("CVC", "CV")."""

from itertools import product

SHAPES = ("CV", "CVV", "CVC", "CVVC")


def all_words(longest=7):
    return [word for length in range(1, longest + 1) for word in product(SHAPES, repeat=length)]


def nyberg_legal(setting):
    _, p1, p2, p3, p4, p5, p6, p7, p8, _, _ = setting
    return (
        (p4 or not p5) and (p7 or not p8) and not (p1 and p2) and (p1 or not p6) and not (p6 and p3) and (p4 or not p1)
    )


def nyberg_settings():
    return list(filter(nyberg_legal, product((0, 1), repeat=11)))


def _domain(length, has_extrametrical, at_right):
    places = list(range(length))
    if has_extrametrical and length > 1:
        places.pop(-1 if at_right else 0)
    return places


def nyberg1992(word, setting):
    p0, p1, p2, p3, p4, p5, p6, p7, p8, p9, p10 = setting
    heavy = [bool(p4) and ("VV" in shape if p5 else shape.endswith("C")) for shape in word]
    domain = _domain(len(word), p7, p8)
    heads, unary = [], []
    if p1:
        heads = [at for at in domain if heavy[at]] or [domain[-(p0 if p6 else p3)]]
    else:
        rest = domain[::-1] if p2 else domain
        while rest:
            pair = sorted(rest[:2])
            if len(pair) == 2 and not heavy[pair[1 - p3]]:
                heads.append(pair[p3])
                rest = rest[2:]
            else:
                heads.append(rest[0])
                unary.append(rest[0])
                rest = rest[1:]
    stress = [int(at in heads) for at in range(len(word))]
    stress[max(heads) if p0 else min(heads)] = 2
    if p10:
        return tuple(level & 2 for level in stress)
    for at in sorted(unary) if p9 else ():
        if stress[at] == 1 and any(stress[max(at - 1, 0) : at] + stress[at + 1 : at + 2]):
            stress[at] = 0
    return tuple(stress)


def pearl_legal(setting):
    qs, closed, em, em_right, _, bounded, three, moraic, _ = setting
    return (qs or not closed) and (em or not em_right) and (bounded or not (three or moraic)) and (qs or not moraic)


def pearl_settings():
    return list(filter(pearl_legal, product((0, 1), repeat=9)))


def pearl_drawn(setting):
    """Which parameters are not suspended."""
    return (1, setting[0], 1, setting[2], 1, 1, setting[5], setting[5], 1)


def pearl2009(word, setting):
    qs, closed, em, em_right, from_right, bounded, three, moraic, head_right = setting
    heavy = [bool(qs) and ("VV" in shape or (bool(closed) and shape.endswith("C"))) for shape in word]
    domain = _domain(len(word), em, em_right)
    feet, size = [], 0
    for at in domain[::-1] if from_right else domain:
        if not feet or (size == 2 + three if bounded else heavy[at]):
            feet.append([])
            size = 0
        feet[-1].append(at)
        size += 1 + (moraic and heavy[at])
        if bounded and size > 2 + three:
            return None
    heads = {max(foot) if head_right else min(foot) for foot in feet}
    if any(heavy[at] and at not in heads for at in domain):
        return None
    return tuple(int(at in heads) for at in range(len(word)))
