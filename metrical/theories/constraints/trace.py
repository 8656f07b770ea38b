"""One word's tableau, as it is shown."""

from contextlib import suppress

import attrs
import numpy as np

from metrical.dsl import Hierarchy, InputError
from metrical.prosody.form import Form
from metrical.prosody.weighing import Weigher
from metrical.theories.derivation import (
    Alternatives,
    Candidate,
    Derivation,
    Evaluation,
    Nearby,
    StageTrace,
    structure_of,
)
from metrical.theories.outputs import REJECTED, Outputs
from metrical.words.word import Comparison, Word, seen_as

from .rankings import Rankings
from .tableau import Stacked

_RIVALS, _MOST_WINNERS = 5, 12


def traced(blank: Derivation, hierarchy: Hierarchy, weigher: Weigher, rankings: Rankings) -> Derivation:
    shown = evaluation(blank.word, hierarchy, blank.comparison, weigher, rankings)
    tableau = rankings.tableau(hierarchy.setting, blank.word.syllables)
    is_decided = tableau.outputs(Stacked([hierarchy]), Outputs(blank.comparison)).item() != REJECTED
    values = tuple(rankings.hierarchies.parameters.describe(*pair) for pair in enumerate(hierarchy.setting))
    stages = (
        StageTrace("syllabify", (), values, structure_of(Form.of(weigher.profile(blank.word.syllables)), weigher)),
        StageTrace("evaluation", (), (), shown.candidates[0].structure if is_decided else None),
    )
    derivation = attrs.evolve(blank, stages=stages, tableau=shown)
    with suppress(InputError):  # too many rankings to sort
        return attrs.evolve(derivation, alternatives=_alternatives(blank, rankings) if blank.observed else None)
    return derivation


def evaluation(
    word: Word,
    hierarchy: Hierarchy,
    comparison: Comparison,
    weigher: Weigher,
    rankings: Rankings,
    in_full: bool = False,
) -> Evaluation:
    tableau, outputs = rankings.tableau(hierarchy.setting, word.syllables), Outputs(comparison)
    rows, names, weights = tableau.rows, rankings.hierarchies.constraints, hierarchy.weights
    order = list(hierarchy.order) or sorted(range(len(names)), key=lambda at: -weights[at])
    ranked = rows.ranked(hierarchy)
    counts = rows.violations[order][:, ranked]
    penalties = np.round(np.array(weights)[order] @ counts, 9) if weights else None
    wins = (counts == counts[:, :1]).all(axis=0) if penalties is None else penalties == penalties[:1]
    wanted = outputs.number(word.stress and seen_as(word.stress, comparison))
    observed = (tableau.numbered(rows, outputs)[ranked] == wanted).nonzero()[0][:1].tolist()
    shown = {*range(min(wins.sum(), _MOST_WINNERS)), *range(wins.sum(), len(ranked))[:_RIVALS], *observed}
    candidates = tuple(
        Candidate(
            structure=structure_of(tableau.form(rows.candidates[ranked[at]]), weigher),
            violations=tuple(counts[:, at].tolist()),
            winner=bool(wins[at]),
            observed=at in observed,
            fatal=None if weights or wins[at] else int((counts[:, at] != counts[:, 0]).argmax()),
            penalty=None if penalties is None else penalties.item(at),
        )
        for at in (range(len(ranked)) if in_full else sorted(shown))
    )
    heaviest_first = tuple(weights[at] for at in order) if weights else None
    return Evaluation(tuple(names[at] for at in order), heaviest_first, candidates, len(ranked))


def _alternatives(blank: Derivation, rankings: Rankings) -> Alternatives:
    outputs = Outputs(blank.comparison)
    found = rankings.classes([blank.word.syllables], outputs)
    wanted = outputs[seen_as(blank.observed or (), blank.comparison)]
    fitting = (found.table.cells[found.table.rows, 0] == wanted).nonzero()[0].tolist()
    examples = tuple(Nearby(rankings.hierarchies.write(found.members[at]), ()) for at in fitting[:1])
    needs = rankings.shared(found, fitting) if fitting else ()
    return Alternatives(sum(found.sizes[at] for at in fitting), sum(found.sizes), examples, needs)
