"""Running text."""

import re
from collections import Counter

from metrical.words.opening import Opened
from metrical.words.options import Reading

from .cells import is_pronounced, mostly
from .entry import Entry, Line, WordFile, filled
from .spellings import spellings_in


def recognises(file: Opened) -> bool:
    """Several words a line, and few lines with anything like a pronunciation."""
    head = filled(file.head)
    lines = [[word.strip("'’‘\"“”[]()") for word in re.split(r"[\s,;]+", line) if word] for line in head]
    words = [word.rstrip(".!?:") for line in lines for word in line]
    spaced = sum(line.count(" ") for line in head) > len(head)
    pronounced = sum(any(is_pronounced(word) and not re.search(r"\w['’]\w", word) for word in line) for line in lines)
    return spaced and mostly(word.isalpha() and word[1:].islower() for word in words) and 4 * pronounced < len(lines)


def read(file: Opened, options: Reading) -> WordFile:
    counts: Counter[str] = Counter()
    first: dict[str, Line] = {}
    for number, text in enumerate(file.lines, 1):
        counts.update(words := spellings_in(text.replace("+", " ")))
        for word in words:
            if word not in first:
                first[word] = Line(file.name, number, text.rstrip()[:500])
    return WordFile(file.name, [Entry(first[word], "", word, count) for word, count in counts.items()])
