"""An experiment's YAML, with every value kept as the text that was typed, and with its place."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import yaml

from metrical.common.files import PathLike, reading
from metrical.dsl import MAX_CHARACTERS, InputError, Label, Source, Span, Term, problem, suggest

SHIPPED = Path(__file__).with_name("shipped")

Value = Term | list["Value"] | dict[Term, "Value"]
Block = dict[Term, Value]

_MOST_VALUES = 100_000


def _shipped() -> dict[str, Path]:
    return {path.stem: path for path in sorted(SHIPPED.glob("*.yaml"))}


def is_shipped(experiment: PathLike) -> bool:
    return str(experiment) in _shipped()


def catalogue() -> dict[str, str]:
    """Each shipped experiment's title."""
    return {name: str({str(key): value for key, value in parse(find(name)).items()}["title"]) for name in _shipped()}


def find(experiment: PathLike) -> Source:
    """A shipped experiment by name, or a file by path."""
    path = _shipped().get(str(experiment), Path(experiment))
    if not path.suffix.lower().endswith(("yaml", "yml")) and not path.is_file():
        hint = suggest(str(experiment), _shipped(), "`metrical run` lists the shipped ones; or give a file's path.")
        raise problem(f"There is no experiment `{experiment}`", hint=hint)
    with reading(path) as file:
        text = file.read(MAX_CHARACTERS + 1)
    if len(text) > MAX_CHARACTERS:
        raise problem(f"{path} is over the limit of {MAX_CHARACTERS:,} characters for an experiment")
    return Source(str(path), text)


def parse(source: Source) -> Block:
    """The base loader builds no objects and converts nothing, so `00101` and `no` stay as they are."""
    try:
        root = yaml.compose(source.text, yaml.BaseLoader)
        block = _value(root, source, iter(range(_MOST_VALUES))) if root else None
    except yaml.MarkedYAMLError as error:
        start = min(error.problem_mark.index if error.problem_mark else 0, len(source.text.rstrip()))
        hint = "Indent with spaces, put a space after each colon, and put text that has a colon in quotes."
        raise problem(f"This is not YAML: {error.problem}", source.span(start, start + 1), hint) from None
    except yaml.YAMLError:
        raise problem(
            f"{source.name} holds characters that YAML does not allow", hint="Save it as UTF-8 text."
        ) from None
    except RecursionError:
        raise problem(f"{source.name} is nested too deeply") from None
    if not isinstance(block, dict):
        raise problem(
            "An experiment is a list of `key: value` lines",
            source.span(0, 1),
            "See one with: metrical run all-learners --print",
        )
    return block


def _value(node: yaml.Node, source: Source, budget: Iterator[int]) -> Value:
    span = source.span(node.start_mark.index, node.end_mark.index)
    if next(budget, None) is None:
        raise problem(f"The experiment is over the limit of {_MOST_VALUES:,} values", span)
    if node.tag.startswith(("!", "tag:yaml.org,2002:python")):
        raise problem("An experiment takes no tags", span, "Remove the word that starts with !")
    if isinstance(node, yaml.ScalarNode):
        return Term(node.value, span)
    if not node.value:
        raise problem("This is empty", span, "Fill it in, or remove the line.")
    if isinstance(node, yaml.SequenceNode):
        return [_value(item, source, budget) for item in node.value]
    block: Block = {}
    for key_node, item in node.value:
        typed = one(_value(key_node, source, budget), "a key")
        key = Term(typed.replace("_", "-"), typed.span)
        if key in block:
            raise problem(f"`{key}` is given twice", key.span, "Put several values in one list: [a, b]")
        block[key] = _value(item, source, budget)
    return block


def place(value: Value) -> Span:
    return value.span if isinstance(value, Term) else place(next(iter(value)))


def one(value: Value, what: str) -> Term:
    if not isinstance(value, Term):
        raise problem(f"Give one value for {what}", place(value), "Remove the brackets or the indented lines.")
    return value


def several(value: Value, what: str) -> list[Term]:
    """One value, or a list of them."""
    terms = [one(item, f"each of {what}") for item in value] if isinstance(value, list) else [one(value, what)]
    for at, term in enumerate(terms):
        if not term:
            raise problem(f"{what} has no value", term.span, "Give one. A setting that starts with # needs quotes.")
        if term in terms[:at]:
            raise problem(f"`{term}` is listed twice", term.span, "Remove one.")
    return terms


def block_of(value: Value, what: str, keys: tuple[str, ...] | None = None) -> dict[str, Value]:
    if not isinstance(value, dict):
        raise problem(
            f"{what} needs `key: value` lines", place(value), f"The keys are: {', '.join(keys)}." if keys else ""
        )
    for key in value:
        if keys is not None and key not in keys:
            raise problem(f"`{key}` is not a key of {what}", key.span, suggest(key, keys))
    return {key: item for key, item in value.items()}  # noqa: C416


@contextmanager
def blaming(at: Span) -> Iterator[None]:
    """Points an error at the experiment's line, unless it already points into a file."""
    try:
        yield
    except InputError as error:
        located = []
        for found in error.diagnostics:
            in_files = tuple(
                label for label in found.labels if "\n" in label.span.source.text or "." in label.span.source.name
            )
            first_is_kept = bool(in_files) and in_files[0] == found.labels[0]
            located.append(found._replace(labels=in_files if first_is_kept else (Label(at), *in_files)))
        raise InputError(*located) from None
