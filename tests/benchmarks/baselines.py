"""Seconds for one unit of work in plain Python, from the oracles of the tests."""

import random
import subprocess
import sys
import time
from functools import cache
from itertools import product

from oracles import constraints, learners, stress


def _seconds_each(work):
    """`work` returns how many units it did."""
    start = time.perf_counter()
    units = work()
    return (time.perf_counter() - start) / units


@cache
def imports():
    command = [sys.executable, "-c", "import lark, attrs, rich.console"]
    return min(_seconds_each(lambda: subprocess.run(command, check=True) and 1) for _ in range(5))


@cache
def derivation():
    """One word under one setting."""
    chance, settings = random.Random(1), stress.nyberg_settings()
    pairs = [(learners.random_word(chance), chance.choice(settings)) for _ in range(100_000)]
    return _seconds_each(lambda: len([stress.nyberg1992(*pair) for pair in pairs]))


@cache
def nyberg_example():
    chance = random.Random(1)

    def one_run(target):
        def draw():
            word = learners.random_word(chance)
            return word, stress.nyberg1992(word, target)

        return learners.nyberg(
            draw, lambda h, d: stress.nyberg1992(d[0], h) == d[1], stress.nyberg_legal, (0,) * 11, chance
        )[1]

    return _seconds_each(lambda: sum(map(one_run, stress.nyberg_settings()[::4])))


@cache
def gla_datum():
    chance, values = random.Random(1), [10.0] * 12
    words = ["".join(word) for n in range(2, 6) for word in product("LH", repeat=n)] + ["L" * 6, "L" * 7]
    data = [(word, constraints.contour(chance.choice(list(constraints.tableau(word))))) for word in words]
    return _seconds_each(lambda: len([constraints.gla_step(values, *datum, chance) for datum in data * 10]))


def pearl_step(gamma, count):
    """With fits looked up in a table, as the published programs do."""

    @cache
    def measure():
        chance, words = random.Random(1), stress.all_words(3)
        table = {
            (s, w): stress.pearl2009(w, s) == stress.pearl2009(w, (0,) * 9)
            for s in stress.pearl_settings()
            for w in words
        }
        arguments = (lambda: chance.choice(words), lambda *key: table[key], stress.pearl_legal, stress.pearl_drawn, 9)
        return _seconds_each(lambda: learners.pearl(*arguments, 60_000, chance, gamma, count) and 60_000)

    return measure
