"""A grammar's parameters: looking up their names and values, in conditions and in settings."""

import re
from collections.abc import Mapping, Sequence

from .conditions import And, Condition, Is, Not, Or, Setting
from .diagnostics import Span, problem, suggest
from .operations import Term
from .syntax import Comparison, Expression, Logic, Parameter


class Parameters(tuple[Parameter, ...]):
    """The parameters in declaration order. Look-ups raise InputError."""

    def __init__(self, _: object = ()) -> None:
        self.positions = {str(parameter.name): at for at, parameter in enumerate(self)}
        self._by_label: dict[str, list[tuple[int, int]]] = {}
        for at, parameter in enumerate(self):
            for value, label in enumerate(parameter.labels):
                self._by_label.setdefault(label, []).append((at, value))

    def position(self, name: Term) -> int:
        if name not in self.positions:
            raise problem(f"There is no parameter `{name}`", name.span, suggest(name, self.positions))
        return self.positions[name]

    def value(self, position: int, label: Term) -> int:
        name, labels = self[position].name, self[position].labels
        if label in labels:
            return labels.index(label)
        if re.fullmatch("[0-9]", label) and int(label) < len(labels):
            return int(label)
        raise problem(f"`{label}` is not a value of {name}", label.span, suggest(label, labels))

    def assignment(self, name: Term, label: Term | None, others: Sequence[str] = ()) -> tuple[int, int]:
        """The parameter and value meant by `name=label`, or by a label alone."""
        if label is not None:
            position = self.position(name)
            return position, self.value(position, label)
        owners = self._by_label.get(name, [])
        if len(owners) == 1:
            return owners[0]
        if owners:
            choices = " or ".join(f"{self[at].name}={name}" for at, _ in owners[:4])
            raise problem(f"Several parameters have the value `{name}`", name.span, f"Say which: {choices}.")
        if name in self.positions:
            choices = " or ".join(f"{name}={label}" for label in self[self.positions[name]].labels)
            raise problem(f"`{name}` needs a value", name.span, f"Write {choices}.")
        unique = [label for label, owners in self._by_label.items() if len(owners) == 1]
        hint = suggest(name, [*others, *unique, *self.positions])
        raise problem(f"There is no {'language or ' if others else ''}value `{name}`", name.span, hint)

    def describe(self, position: int, value: int) -> str:
        return f"{self[position].name}={self[position].labels[value]}"

    def shortest(self, position: int, value: int) -> str:
        """The label alone, if it names the value by itself."""
        label = self[position].labels[value]
        return str(label) if len(self._by_label[label]) == 1 and len(label) > 1 else self.describe(position, value)

    def lower(self, test: Comparison) -> Condition:
        name, operator, label = test
        if operator not in ("", "=", "!=", "is"):
            raise problem(f"`{operator}` cannot test a parameter", name.span, "Use `=` or `!=`.")
        if label is not None and label in self.positions and label not in self[self.position(name)].labels:
            condition = self._agreement(self.position(name), self.position(label), label.span)
        else:
            condition = Is(*self.assignment(name, label))
        return Not(condition) if operator == "!=" else condition

    def _agreement(self, one: int, other: int, at: Span) -> Condition:
        pairs = [
            And((Is(one, value), Is(other, self[other].meanings.index(meaning))))
            for value, meaning in enumerate(self[one].meanings)
            if meaning in self[other].meanings
        ]
        if not pairs:
            raise problem(f"{self[one].name} and {self[other].name} share no value", at, "Name a value instead.")
        return Or(tuple(pairs))

    def read_setting(self, text: Span, languages: Mapping[str, Setting]) -> Setting:
        """A language, digits, assignments or labels, or a language or digits with changes."""
        setting = [0] * len(self)
        pieces = list(re.finditer(r"([^\s,=]+)(\s*=\s*([^\s,]*))?|=", text.text))
        if not pieces:
            raise problem("The setting is empty", text, "Give a language, digits, or values such as Name=value.")
        for at, piece in enumerate(pieces):
            if piece[0] == "=" or piece[3] == "":
                raise problem("`=` needs a name and a value", text.part(*piece.span()), "Write Name=value.")
            name = Term(piece[1], text.part(*piece.span(1)))
            label = Term(piece[3], text.part(*piece.span(3))) if piece[3] else None
            if at == 0 and not label and (base := self._base(name, languages)) is not None:
                setting = list(base)
            else:
                position, value = self.assignment(name, label, list(languages) if at == 0 else ())
                setting[position] = value
        return tuple(setting)

    def values_in(self, text: Span) -> dict[int, int]:
        """Only the values that a list of assignments or labels names, in order of parameter."""
        values: dict[int, int] = {}
        for piece in re.finditer(r"([^\s,=]+)(?:\s*=\s*([^\s,]+))?", text.text):
            label = Term(piece[2], text.part(*piece.span(2))) if piece[2] else None
            position, value = self.assignment(Term(piece[1], text.part(*piece.span(1))), label)
            if values.setdefault(position, value) != value:
                raise problem(f"{self[position].name} is given two values", text.part(*piece.span()), "Keep one.")
        return dict(sorted(values.items()))

    def declares(self, name: str) -> bool:
        return name in self.positions or name in self._by_label

    def _base(self, name: Term, languages: Mapping[str, Setting]) -> Setting | None:
        if name in languages:
            return languages[name]
        if name in self._by_label and not (name.isdigit() and len(name) == len(self) > 1):
            return None
        if name == "default":
            return (0,) * len(self)
        if not re.fullmatch(r"(#\*)?[0-9]+", name):
            return next((s for known, s in languages.items() if known.lower() == name.lower()), None)
        values = tuple(map(int, name.removeprefix("#*")))
        if len(values) != len(self):
            title = f"This setting has {len(values)} digits, but the grammar has {len(self)} parameters"
            raise problem(title, name.span, f"Give one digit for each of {', '.join(self.positions)}.")
        for at, (value, parameter) in enumerate(zip(values, self), len(name) - len(values)):
            if value >= len(parameter.labels):
                choices = ", ".join(f"{digit} is {label}" for digit, label in enumerate(parameter.labels))
                raise problem(f"{parameter.name} has no value {value}", name.span.part(at, at + 1), f"{choices}.")
        return values


def comparisons(expression: Expression) -> list[Comparison]:
    if isinstance(expression, Logic):
        return [test for operand in expression.operands for test in comparisons(operand)]
    return [expression]
