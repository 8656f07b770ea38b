"""A space's conditions as a list of gates, so that kernels can test many settings at once."""

from typing import Any

import numpy as np

from .compiled import helper, kernel
from .conditions import Condition
from .protocol import Array
from .space import Space

IS, NOT, AND, OR, CONSTANT = range(5)


class Circuit:
    """Each gate reads a parameter or earlier gates. Equal conditions share gates."""

    def __init__(self) -> None:
        self._gates: dict[tuple[int, int, int], int] = {}

    def __len__(self) -> int:
        return len(self._gates)

    def add(self, condition: Condition) -> int:
        """The number of the gate that is on when the condition holds."""
        kind, *operands = condition
        if kind == "is":
            return self._gate(IS, *operands)
        inputs = list(map(self.add, operands))
        if kind == "not":
            return self._gate(NOT, inputs[0], 0)
        output = inputs[0] if inputs else self._gate(CONSTANT, kind == "and", 0)
        for other in inputs[1:]:
            output = self._gate(AND if kind == "and" else OR, output, other)
        return output

    def _gate(self, kind: int, first: int, second: int) -> int:
        return self._gates.setdefault((kind, first, second), len(self._gates))

    @property
    def gates(self) -> Array:
        return np.array(list(self._gates), dtype=np.int64)


@helper
def switch(gates: Array, start: Any, end: int, settings: Array, wires: Array, runs: Any) -> None:
    """Sets wires[start:end] for the first few of settings [parameter, run]."""
    for gate in range(start, end):
        kind, first, second, out = gates[gate, 0], gates[gate, 1], gates[gate, 2], wires[gate]
        if kind == IS:
            for run in range(runs):
                out[run] = settings[first, run] == np.uint8(second)
        elif kind == NOT:
            for run in range(runs):
                out[run] = wires[first, run] ^ 1
        elif kind == AND:
            for run in range(runs):
                out[run] = wires[first, run] & wires[second, run]
        elif kind == OR:
            for run in range(runs):
                out[run] = wires[first, run] | wires[second, run]
        else:
            for run in range(runs):
                out[run] = first


@kernel
def _outputs(gates: Array, output: int, settings: Array, wires: Array, out: Array) -> None:
    for k in range(settings.shape[0]):
        switch(gates, 0, len(gates), settings[k], wires, wires.shape[1])
        for run in range(wires.shape[1]):
            out[k, run] = wires[output, run] != 0


class Moves:
    """A space's single changes, for many settings at once, in the order of `Space.neighbours`."""

    def __init__(self, space: Space) -> None:
        circuit = Circuit()
        self.output = circuit.add(("and", *space.constraints))
        self.gates = circuit.gates
        changes = [(parameter, at) for parameter, arity in enumerate(space.arities) for at in range(arity - 1)]
        self.parameters = np.array([parameter for parameter, _ in changes])
        self.offsets = np.array([at for _, at in changes], dtype=np.uint8)[:, None]

    def __len__(self) -> int:
        return len(self.parameters)

    def legal(self, settings: Array) -> Array:
        """[k, parameter, run] -> bool [k, run]"""
        k, _, runs = settings.shape
        out = np.empty((k, runs), dtype=np.bool_)
        wires = np.empty((len(self.gates), runs), dtype=np.uint8)
        _outputs(self.gates, self.output, np.ascontiguousarray(settings), wires, out)
        return out

    def neighbours(self, settings: Array) -> tuple[Array, Array]:
        """[parameter, run] -> every single change [move, parameter, run], and which are legal [move, run]."""
        changed = np.repeat(settings[None], len(self), axis=0)
        changed[np.arange(len(self)), self.parameters] = self.offsets + (self.offsets >= settings[self.parameters])
        return changed, self.legal(changed)
