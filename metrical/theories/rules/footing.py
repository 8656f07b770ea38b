"""Building feet from templates."""

from metrical.common.bitsets import advance, nearest
from metrical.dsl import LEFT, OPPOSITE
from metrical.dsl import operations as op
from metrical.prosody.form import Form
from metrical.prosody.patterns import having, measures_up

_Slots = list[tuple[int, str]]
"""For each item of a template, the syllables that could fill it and how it repeats."""


def parse(rule: op.Parse, form: Form) -> Form:
    """Scans the unfooted syllables from an edge. At each, the first template that fits takes all it can."""
    ahead = form.domain & ~sum(form.feet)
    if not ahead:
        return form
    rightward = rule.edge == LEFT
    templates = [(template, _slots(form, template, ahead)) for template in rule.templates]
    skippable = having(form, rule.skip, ahead) if rule.skip else 0
    feet, stressed = list(form.feet), form.stressed
    while ahead:
        first = nearest(ahead, rule.edge)
        for template, slots in templates:
            if foot := _longest(form, template, slots, first, rule.edge):
                feet.append(foot)
                stressed |= _head(template, slots, foot, rule.edge)
                ahead &= 0 if rule.once else ~(foot | (foot << 1 if rightward else foot >> 1) & skippable)
                break
        ahead &= ~first
    return form.having(tuple(sorted(feet)), stressed, form.main)


def stretch(form: Form, template: op.Foot, among: int, edge: str) -> int:
    """The most syllables, from that edge of these, that fit a template without a head."""
    return _longest(form, template, _slots(form, template, among), nearest(among, edge), edge)


def _slots(form: Form, template: op.Foot, free: int) -> _Slots:
    # A syllable that an earlier rule stressed cannot be the weak part of a foot.
    weak = free & ~form.stressed if any(item.head for item in template.items) else free
    return [(having(form, item.features, free if item.head else weak), item.repeat) for item in template.items]


def _reach(slots: _Slots, gaps: int, rightward: bool) -> int:
    for members, repeat in slots if rightward else reversed(slots):
        gaps = advance(gaps, members, repeat, rightward)
    return gaps


def _longest(form: Form, template: op.Foot, slots: _Slots, first: int, edge: str) -> int:
    start = first if edge == LEFT else first << 1
    ends = _reach(slots, start, edge == LEFT) & ~start
    while ends:
        end = nearest(ends, OPPOSITE[edge])
        if measures_up(form, foot := abs(end - start), template.measure):
            return foot
        ends ^= end
    return 0


def _head(template: op.Foot, slots: _Slots, foot: int, edge: str) -> int:
    for at, item in enumerate(template.items):
        if item.head:
            before = _reach(slots[:at], foot & -foot, True)
            after = _reach(slots[at + 1 :], 1 << foot.bit_length(), False)
            return nearest(before & slots[at][0] & after >> 1, edge)
    return 0
