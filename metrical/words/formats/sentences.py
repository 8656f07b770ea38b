"""Sentence patterns: one a line with an optional count, or CoLAG's `language<TAB>force<TAB>pattern` rows."""

import re

from metrical.words.opening import Opened
from metrical.words.options import Reading

from .cells import read_count, unquoted
from .entry import OTHER_LANGUAGE, Entry, WordFile, distinct_lines


def read(file: Opened, options: Reading) -> WordFile:
    entries = []
    for line in distinct_lines(file.name, file.lines):
        cells = [cell.strip() for cell in line.text.strip().split("\t")]
        if len(cells) == 3:
            skip = "" if options.language in (None, cells[0]) else OTHER_LANGUAGE
            entries.append(
                Entry(
                    line, f"{cells[1]}: {' '.join(cells[2].split())}", tokens=line.repeats, skip=skip, language=cells[0]
                )
            )
        else:
            match = re.fullmatch(r"(.*\S)\s+([0-9][0-9,.]*)", line.text)
            pattern, count = (match[1], read_count(match[2], line)) if match else (line.text, 1)
            entries.append(Entry(line, " ".join(unquoted(pattern.strip()).split()), tokens=count * line.repeats))
    return WordFile(file.name, entries)
