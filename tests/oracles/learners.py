"""Nyberg's learner and Pearl's four, one run at a time, on binary parameters."""

from .stress import SHAPES


def random_word(chance):
    return tuple(chance.choice(SHAPES) for _ in range(chance.randint(1, 7)))


def nyberg(draw, fits, legal, start, chance):
    """Returns the choice, the examples and the expansions."""
    active, expanded, examples, expansions = {start: 0}, set(), 0, 0
    while True:
        datum, examples = draw(), examples + 1
        for hypothesis in active:
            active[hypothesis] += 1 if fits(hypothesis, datum) else -5
        pruned = [hypothesis for hypothesis, score in active.items() if score <= -30]
        active = {hypothesis: score for hypothesis, score in active.items() if score > -30}
        if active and min(active.values()) >= 30:
            return max(active, key=active.get), examples, expansions
        if not active:
            pivot = chance.choice(pruned)
            expanded.add(pivot)
            expansions += 1
            flipped = [(*pivot[:at], 1 - pivot[at], *pivot[at + 1 :]) for at in range(len(pivot))]
            neighbours = list(filter(legal, flipped))
            active = dict.fromkeys([one for one in neighbours if one not in expanded] or neighbours, 0)


def pearl(draw, fits, legal, drawn, size, steps, chance, gamma=None, count=1):
    """Each parameter's probability of its second value after so many data, with no threshold. No gamma means Bayes."""
    p = [0.5] * size
    net, successes, trials = ([[0, 0] for _ in range(size)] for _ in range(3))
    for _ in range(steps):
        while True:
            setting = [int(chance.random() < one) for one in p]
            active = drawn(setting)
            setting = tuple(value * on for value, on in zip(setting, active))
            if legal(setting):
                break
        fit = fits(setting, draw())
        for at, value in enumerate(setting):
            if not active[at]:
                continue
            net[at][value] += 1 if fit else -1
            if abs(net[at][value]) < count:
                continue
            net[at][value] = 0
            if gamma:
                own = p[at] if value else 1 - p[at]
                own = own + gamma * (1 - own) if fit else (1 - gamma) * own
                p[at] = own if value else 1 - own
            else:
                successes[at][value] += fit
                trials[at][value] += 1
                first, second = ((1.5 + successes[at][v]) / (3 + trials[at][v]) for v in (0, 1))
                p[at] = second / (first + second)
    return p
