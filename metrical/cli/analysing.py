"""Commands about what a grammar predicts: space, diff and fit."""

from functools import cache, partial
from typing import TYPE_CHECKING, Any

import click

from . import options
from .output import Command, progress_bar, show, show_json, warn

if TYPE_CHECKING:
    from metrical.grammar import Grammar


@click.command(cls=Command, short_help="Count settings, and find equivalent ones and near twins.")
@options.together(options.grammar(), options.max_length, options.compare)
@click.option("--top", type=click.IntRange(0), default=8, help="How many classes and twins to show (default: 8).")
def space(name: str | None, sounds: str | None, as_json: bool, top: int, **rest: Any) -> None:
    """Count the settings, group equivalent ones, and find parameters without effect and near twins.

    \b
    Example:
      metrical space -g pearl2009
    """
    from metrical.analysis.space import space
    from metrical.render import as_json as json
    from metrical.render.space import show_survey

    grammar = options.load(name, sounds, quiet=True)
    with progress_bar("Deriving") as progress:
        survey = space(grammar, progress=progress, **rest)
    show_json(json.survey(survey)) if as_json else show(show_survey(survey, top))
    warn(survey.warnings)


@click.command(cls=Command, short_help="Find the words on which two settings differ.")
@click.argument("first", metavar="A")
@click.argument("second", metavar="B")
@options.together(options.grammar(multiple=True), options.max_length, options.compare)
@click.option(
    "--examples", type=click.IntRange(0), default=5, help="How many of the shortest words to show (default: 5)."
)
def diff(first: str, second: str, name: tuple[str, ...], sounds: str | None, as_json: bool, **rest: Any) -> None:
    """Count the words on which two settings differ, by length, and show the shortest.

    For settings of two grammars, write GRAMMAR:SETTING, or give -g twice. A grammar alone means its default setting.

    \b
    Example:
      metrical diff 01011101010 01001101010
      metrical diff pearl2009:english hayes1995:english
    """
    from metrical.analysis.diff import diff
    from metrical.render.as_json import plain
    from metrical.render.space import show_difference

    if len(name) > 2:
        raise click.UsageError("Give -g at most twice: once for A, and once for B.")
    load = cache(partial(options.load, sounds=sounds))

    def side(text: str, usual: str | None) -> "tuple[Grammar, str | None]":
        own, setting = options.grammar_and_setting(text, lambda: load(usual))
        return load(own or usual), setting

    (one, a), (other, b) = side(first, name[0] if name else None), side(second, name[-1] if name else None)
    difference = diff(one, a, b, other, **rest)
    show_json(plain(difference) | {"equivalent": difference.equivalent}) if as_json else show(
        show_difference(difference)
    )


@click.command(cls=Command, short_help="Rank every setting by how much of a word file it gets right.")
@click.argument("data", nargs=-1, required=True)
@options.grammar(multiple=True)
@click.option("-s", "--setting", metavar="SETTING", help="Rank this one and list its exceptions (default: the best).")
@options.together(options.compare, options.by)
@click.option("--top", type=click.IntRange(0), default=10, help="How many ranks and exceptions to show (default: 10).")
@click.option("--plot", metavar="FILE", help="Plot the distribution of compatibility, as .pdf, .png or .svg.")
@options.together(options.force, options.reading)
def fit(
    data: tuple[str, ...],
    name: tuple[str, ...],
    sounds: str | None,
    as_json: bool,
    top: int,
    plot: str | None,
    force: bool,
    **rest: Any,
) -> None:
    """Rank every setting by the tokens and types that it gets right. The name `cmudict` reads all of CMUdict.

    \b
    Example:
      metrical fit polish.tsv --compare main
      metrical fit polish.tsv -g nyberg1992 -g hayes1995
    """
    from metrical.analysis.choices import shared_comparison
    from metrical.analysis.fit import fit
    from metrical.render import as_json as json
    from metrical.render.export import PLOTS, check_destination, save
    from metrical.render.fit import show_fit, show_side_by_side

    check_destination(plot, PLOTS, force)
    if plot and len(name) > 1:
        raise click.UsageError("A plot shows one grammar. Give -g once.")
    grammars = [options.load(one, sounds) for one in name or [None]]
    for grammar in grammars:
        grammar.require_listable()
        grammar.setting(rest["setting"])
    corpus = options.read(data, grammars[0], options.take_reading(rest, rest["compare"]))
    rest["compare"] = shared_comparison(grammars, rest["compare"], corpus.finest)
    with progress_bar("Deriving") as progress:
        fits = [fit(grammar, corpus, progress=progress, **rest) for grammar in grammars]
    if plot:
        save(fits[0], plot, force)
    if as_json:
        each = [json.fit(one, None if rest["setting"] else top) for one in fits]
        show_json(each[0] | {"grammars": each} if each[1:] else each[0])
    else:
        show(
            [
                *[part for one in fits for part in ("", *show_fit(one, top))][1:],
                *(show_side_by_side(fits) if fits[1:] else ()),
            ]
        )


COMMANDS = [space, diff, fit]
