"""Running speech, as plain text or CHILDES CHAT, counted and looked up in a lexicon."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from metrical.dsl import problem, suggest

from .dictionaries import needs_english
from .entry import Entry, Line, looks_pronounced, mostly

MISSING = "not in the lexicon"

_WORD = re.compile(r"[^\W\d_]+(?:['-][^\W\d_]+)*'?")
_UNINTELLIGIBLE = {"xxx", "yyy", "www", "xx", "yy"}


def is_chat(head: list[str]) -> bool:
    return any(re.match(r"@(UTF8|Begin|Participants)\b|\*[A-Z0-9]+:\s", line) for line in head[:20])


def is_text(head: list[str]) -> bool:
    """Several words a line, and few lines with anything like a pronunciation. A table can have long glosses."""
    lines = [[word.strip("'’‘\"“”[]()") for word in re.split(r"[\s,;]+", line)[:200] if word] for line in head]
    words = [word for line in lines for word in line]
    spaced = sum(line.count(" ") for line in head) > len(head)
    pronounced = sum(any(map(looks_pronounced, line)) for line in lines)
    return spaced and mostly(word.isalpha() and word[1:].islower() for word in words) and 4 * pronounced < len(lines)


def is_spelling(entry: Entry) -> bool:
    return not entry.skip and not looks_pronounced(entry.text) and bool(_WORD.fullmatch(_key(entry.text)))


def count_text(name: str, lines: Iterable[str]) -> Iterator[Entry]:
    counts: Counter[str] = Counter()
    first: dict[str, Line] = {}
    for number, text in enumerate(lines, 1):
        words = _WORD.findall(_key(text))
        counts.update(words)
        for word in words:
            if word not in first:
                first[word] = Line(name, number, text.rstrip()[:500])
    return (Entry(first[word], "", word, count) for word, count in counts.items())


def count_chat(name: str, text: str, speakers: Sequence[str]) -> Iterator[Entry]:
    """Everyone's speech but the child's, unless speakers are named."""
    try:
        import pylangacq
    except ImportError:
        raise needs_english("Reading CHAT") from None
    try:
        chat = pylangacq.CHAT.from_strs([text], strict=False, mor_tier=None, gra_tier=None)
        utterances = [one for one in chat.utterances() if one.participant]
    except ValueError as error:
        raise problem(f"{name} is not a CHAT transcript", hint=str(error)) from None
    roles = {one.code: one.role for one in chat.participants()} | {"CHI": "Target_Child"}
    heard = set(map(str.upper, speakers)) or {
        one.participant for one in utterances if roles.get(one.participant) != "Target_Child"
    }
    counts = Counter(
        word
        for utterance in utterances
        if utterance.participant in heard
        for token in utterance.tokens
        for word in _WORD.findall(_key(token.word).replace(":", ""))
        if word not in _UNINTELLIGIBLE
    )
    first: dict[str, Line] = {}
    for number, line in enumerate(text.splitlines(), 1):
        if line.startswith("\t") or (line.startswith("*") and line[1:].partition(":")[0] in heard):
            for word in _WORD.findall(_key(line.partition("\t")[2])):
                first.setdefault(word, Line(name, number, line))
    return (Entry(first.get(word, Line(name, 1, word)), "", word, count) for word, count in counts.items())


def check_speakers(speakers: Sequence[str], transcripts: Iterable[str]) -> None:
    known = sorted({code for text in transcripts for code in re.findall(r"^\*(\w+):", text, re.MULTILINE)})
    for speaker in speakers:
        if speaker.upper() not in known:
            raise problem(f"No one called {speaker} speaks in the transcripts", hint=suggest(speaker, known))


def look_up(words: Iterable[Entry], lexicon: Iterable[Entry]) -> Iterator[Entry]:
    pronunciations: dict[str, Entry] = {}
    for entry in lexicon:
        if not entry.skip:
            pronunciations.setdefault(_key(entry.spelling), entry)
    for word in words:
        spelling = _key(word.spelling)
        whole = [form for form in (spelling, spelling.rstrip("'")) if form in pronunciations]
        for part in whole[:1] or spelling.split("-"):
            if found := pronunciations.get(part):
                yield word._replace(spelling=part, text=found.text, notation=found.notation)
            else:
                yield word._replace(spelling=part, skip=MISSING)


def _key(text: str) -> str:
    return unicodedata.normalize("NFC", text).lower().replace("’", "'").replace("\u00ad", "")
