"""The four analyses of tests/expected, in plain Python. A word is a list of morphemes, each its marks and syllables."""


def russian(morphemes):
    accents, after = [], False
    for marks, syllables in morphemes:
        accents += [syllable.endswith("{accented}") or (after and at == 0) for at, syllable in enumerate(syllables)]
        after = "postaccenting" in marks
    return _main_at(accents.index(True) if True in accents else 0, len(accents))


def diyari(morphemes):
    stress = [int(at % 2 == 0 and at + 1 < len(own)) for _, own in morphemes for at in range(len(own))]
    if 1 in stress:
        stress[stress.index(1)] = 2
    return tuple(stress)


def turkish(morphemes):
    claims, start, seen_stem = [], 0, False
    for marks, syllables in morphemes:
        if "prestressing" in marks and start:
            claims.append(start - 1)
        if "prefix" not in marks and not seen_stem:
            seen_stem, heavy = True, [syllable != "CV" for syllable in syllables]
            if "sezer" in marks:
                back = 3 if heavy[-3:-1] == [True, False] else min(2, len(heavy))
                claims.append(start + len(heavy) - back)
        start += len(syllables)
    return _main_at(min(claims, default=start - 1), start)


def english(morphemes):
    """Without prefixes. The word's class is among the last morpheme's marks."""
    word, kind = [syllable for _, own in morphemes for syllable in own], morphemes[-1][0]
    stress, end = [0] * len(word), 0
    for at, (marks, own) in enumerate(morphemes):
        end += len(own)
        if at == 0 or "neutral" not in marks:
            seen = word[:end]
            if "verb" in kind:
                seen[-1] = seen[-1].removesuffix("C")
            if "noun" in kind and end > 1:
                seen.pop()
            stress = [min(level, 1) for level in stress]
            stress[len(seen) - 1 - (seen[-1] == "CV" and len(seen) > 1)] = 2
    if stress[0] == 1 and word[0] == "CV" and stress[1]:
        stress[0] = 0
    if stress[:2] == [0, 0]:
        stress[0] = 1
    return tuple(stress)


def _main_at(place, length):
    return tuple(2 * (at == place) for at in range(length))
