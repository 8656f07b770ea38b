"""From paths to entries: recognising each file's format, and reading it."""

import re
import sys
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

import attrs

from metrical.dsl import problem
from metrical.files import reading
from metrical.limits import MAX_LINES

from .formats import dictionaries, pearl, sentences, speech, spreadsheet, word_list
from .formats.entry import Entry, without_comment
from .options import DIGITS, Reading

_ENCODING_HINT = "Name its encoding, as in --encoding utf-16 or --encoding cp1252, or save it as UTF-8."
_HEAD = 300  # lines that decide the format


class WordFile(NamedTuple):
    name: str
    format: str
    entries: list[Entry]
    digits: str | None = None


def read_file(path: str, options: Reading) -> WordFile:
    if path == "cmudict" and not Path(path).is_file():
        return _read_lines(path, iter(dictionaries.whole_cmudict()), attrs.evolve(options, format="cmudict"))
    if Path(path).is_dir():
        transcripts = {}
        for file in sorted(Path(path).rglob("*.cha")):
            with reading(file, options.encoding, _ENCODING_HINT) as text:
                transcripts[str(file)] = text.read()
        if not transcripts:
            raise problem(f"The folder {path} holds no CHAT files", hint="Name the word files themselves.")
        return WordFile(path, "chat", _chat(transcripts, options))
    _refuse_if_too_long(Path(path))
    with reading(sys.stdin.fileno() if path == "-" else path, options.encoding, _ENCODING_HINT) as lines:
        return _read_lines("standard input" if path == "-" else path, lines, options)


def _refuse_if_too_long(path: Path) -> None:
    if path.is_file() and path.stat().st_size > MAX_LINES:
        with reading(path, "latin-1") as file:
            count = 0
            while block := file.read(1 << 22):
                if (count := count + block.count("\n")) > MAX_LINES:
                    raise _too_long(str(path))


def _too_long(name: str) -> Exception:
    return problem(f"{name} is over the limit of {MAX_LINES:,} lines", hint="List each word once, with its count.")


def _read_lines(name: str, stream: Iterator[str], options: Reading) -> WordFile:
    start = list(islice(stream, _HEAD))
    if any("\0" in line for line in start):
        raise problem(f"{name} is not UTF-8 text", hint=_ENCODING_HINT)
    lines = chain(start, islice(stream, MAX_LINES - _HEAD))
    head = [content for line in start if (content := without_comment(line)).strip(" \t,;")]
    head_of_table = [line.rstrip("\n") for line in start if without_comment(line) or re.match("[#;][,;\t\\w]", line)]
    format_ = options.format or _recognise(name, head, head_of_table)
    entries = list(_entries(format_, name, lines, head_of_table, options))
    if options.lexicon and format_ in ("list", "table"):
        # A list of spellings keeps its counts.
        spelled = [entry._replace(spelling=entry.text, text="") for entry in entries if speech.is_spelling(entry)]
        entries = [entry for entry in entries if not speech.is_spelling(entry)]
        entries += speech.look_up(spelled, _lexicon(options))
    if next(stream, None) is not None:
        raise _too_long(name)
    stated = re.search(rf"^#\s*digits:\s*({'|'.join(DIGITS)})\s*$", "".join(start), re.MULTILINE)
    return WordFile(
        name, format_, entries, "stressed" if format_ == "pearl" else options.digits or (stated and stated[1])
    )


def _recognise(name: str, head: list[str], head_of_table: list[str]) -> str:
    if speech.is_chat(head):
        return "chat"
    if pearl.recognises(head):
        return "pearl"
    if dictionaries.is_cmudict(head):
        return "cmudict"
    if speech.is_text(head) and not spreadsheet.has_header(head_of_table):
        return "text"
    layout = spreadsheet.layout_of(name, head_of_table) if head else None
    if dictionaries.is_dictionary(head) and not (layout and layout.header):
        return "dictionary"
    return "table" if layout else "list"


def _entries(format_: str, name: str, lines: Iterable[str], head: list[str], options: Reading) -> Iterable[Entry]:
    match format_:
        case "dictionary" | "cmudict":
            read = dictionaries.cmudict_entries if format_ == "cmudict" else dictionaries.dictionary_entries
            entries = read(name, lines)
            return entries if options.all_pronunciations else dictionaries.first_pronunciations(entries)
        case "table":
            layout = spreadsheet.layout_of(name, head, forced=True)
            assert layout
            return spreadsheet.entries(name, lines, layout, options.all_pronunciations)
        case "pearl":
            return pearl.entries(name, lines)
        case "chat":
            return _chat({name: "".join(lines)}, options)
        case "text":
            return speech.look_up(speech.count_text(name, lines), _lexicon(options))
        case "sentences":
            return sentences.entries(name, lines, options.language)
    return word_list.entries(name, lines, options.all_pronunciations)


def _chat(transcripts: dict[str, str], options: Reading) -> list[Entry]:
    speech.check_speakers(options.speakers, transcripts.values())
    words = [word for name, text in transcripts.items() for word in speech.count_chat(name, text, options.speakers)]
    return list(speech.look_up(words, _lexicon(options)))


def _lexicon(options: Reading) -> list[Entry]:
    lexicon = read_file(options.lexicon or "cmudict", Reading(encoding=options.encoding))
    if lexicon.format not in ("dictionary", "cmudict", "table"):
        hint = "A lexicon gives each spelling's pronunciation: word<TAB>/ipa/"
        raise problem(f"{lexicon.name} is not a lexicon", hint=hint)
    return lexicon.entries
