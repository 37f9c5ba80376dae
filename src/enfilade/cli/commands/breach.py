from pathlib import Path
from typing import Any

import click

from enfilade.breach.plan import SHIPPED
from enfilade.cli.answers import odds_options, print_odds
from enfilade.cli.output import print_json, warn_of_slips
from enfilade.cli.plans import reading_plan_files
from enfilade.cli.questions import command_for
from enfilade.cli.saving import FILE
from enfilade.cli.terminal import say
from enfilade.inputs.errors import InputError
from enfilade.inputs.writing import claim
from enfilade.questions.engineering.breach import Breach
from enfilade.rulesets import Rules

_HELP = f"""Battlefront: plan or referee the breaching of an obstacle belt.

PLAN is a plan file, or one of {", ".join(SHIPPED)}.

\b
Try:
  enfilade breach --mines 6 --with "2 flails" --with "3 engineers"
  enfilade breach set-piece --by-turn 12
  enfilade breach set-piece --play
"""
_PLAIN = ("text", "json")
_PLAYING = {"seed", "real_dice", "save"}
_PLANNING = {"exact", "plot", "fact_by_turn"}


@click.command()
@click.option("--show-plan", is_flag=True, help="Print the plan, to copy for one of your own.")
@click.option("--play", is_flag=True, help="Referee it turn by turn.")
@click.option("--save", type=FILE, metavar="FILE", help="Where --play saves each action.")
@click.option("--resume", type=FILE, metavar="FILE", help="Carry on a saved breach.")
@click.option("--real-dice", is_flag=True, help="In play, ask for each roll.")
@click.option("--seed", type=click.IntRange(0, 10**12), metavar="N", help="In play, fix the dice.")
@odds_options
def _breach(question: Breach, rules: Rules, form: str, **options: Any) -> None:
    if options["show_plan"]:
        _show_plan(question, form)
    elif options["play"] or options["resume"]:
        _play(question, rules, form, options)
    else:
        _refuse_given(_PLAYING, "is only for --play")
        _refuse_given(set() if options["plot"] else {"force"}, "is only for --play or --plot")
        print_odds(question, rules, options["exact"], options["plot"], form)


def _show_plan(question: Breach, form: str) -> None:
    if question.plan is None:
        raise InputError("name the plan to show, such as set-piece.")
    allowed = {"fact_plan", "show_plan", "as_json"} | ({"form"} if form in _PLAIN else set())
    _refuse_all_but(allowed, "does not go with --show-plan")
    if form == "json":
        print_json({"plan": str(question.plan)})
    else:
        say(str(question.plan))


def _play(question: Breach, rules: Rules, form: str, options: dict[str, Any]) -> None:
    # Imported here so that planning does not wait for them.
    from enfilade.breach.game import Game
    from enfilade.cli.breach_play import Session

    if form not in _PLAIN:
        raise InputError(f"--format {form} is only for planning.")
    if options["resume"]:
        allowed = {"resume", "play", "real_dice", "as_json", "form"}
        _refuse_all_but(allowed, "does not go with --resume: a saved breach has its plan and rules")
        game = Game.resume(options["resume"])
    else:
        _refuse_given(_PLANNING, "is only for planning")
        plan, *rivals = question.plans(rules.settings.battlefront)
        if rivals:
            raise InputError("--play takes one team. Give a plan, or a belt and one --with.")
        warn_of_slips(rules)
        game = Game(plan, rules, seed=options["seed"], path=_fresh_save(options))
        game.save()
    Session(game, options["real_dice"], quiet=form == "json").run()
    if form == "json":
        print_json(game.as_json())


def _fresh_save(options: dict[str, Any]) -> Path:
    given = click.get_current_context().params
    path = options["save"] or Path(f"{Path(given['fact_plan'] or 'belt').stem}.breach.json")
    return claim(path, given["force"], f'To carry on with it, use --resume "{path}".').path


def _refuse_given(names: set[str], why: str) -> None:
    context = click.get_current_context()
    for parameter in context.command.params:
        source = context.get_parameter_source(parameter.name or "")
        if parameter.name in names and source is click.core.ParameterSource.COMMANDLINE:
            typed = parameter.opts[0] if isinstance(parameter, click.Option) else "PLAN"
            raise InputError(f"{typed} {why}.")


def _refuse_all_but(names: set[str], why: str) -> None:
    _refuse_given(set(click.get_current_context().params) - names, why)


command = reading_plan_files(command_for(Breach, _breach))
command.help = _HELP
