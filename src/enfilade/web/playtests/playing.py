"""A run from its start to its report, as plain logic. The engine loads only when it is wanted."""

from copy import copy
from typing import TYPE_CHECKING

from msgspec.structs import asdict, replace

from enfilade.inputs.errors import InputError
from enfilade.inputs.words import number_of
from enfilade.web.core.browsers import Browser, new_secret
from enfilade.web.core.choice import Choice, choice_in
from enfilade.web.core.query import Query
from enfilade.web.core.refusals import ConflictError
from enfilade.web.frame.wording import level_of
from enfilade.web.playtests.changes import in_words, refusal_in_words
from enfilade.web.playtests.messages import Asked, Progress, Standing
from enfilade.web.playtests.store import Contents, Run, RunHeading

if TYPE_CHECKING:
    from enfilade.playtest import Playtest, RunFindings


def playtest_of(asked: Asked, text: str, choice: Choice) -> "Playtest":
    """`text` is that of the scenario's file, if it has one."""
    from enfilade.playtest import Playtest, ScenarioText

    try:
        return Playtest(
            ScenarioText(asked.scenario, text) if text else asked.scenario,
            choice.rules,
            attacker=asked.attacker,
            defender=asked.defender,
            seed=asked.seed,
            against=asked.against,
            balance=asked.balance,
            files=False,
        )
    except InputError as error:
        raise refusal_in_words(error, asked.against) from None


def begun(
    asked: Asked, text: str, choice: Choice, browser: Browser, now: float
) -> tuple[Run, "Playtest"]:
    from enfilade.playtest.batches import engine_version

    test = playtest_of(asked, text, choice)
    heading = RunHeading(
        id=new_secret(),
        title=test.trials[0].scenario.title,
        asked=asked,
        started=now,
        browsers=(browser.name,),
        local=browser.local,
        progress=Progress(0, asked.games, "Setting up…"),
    )
    contents = Contents(
        text=text,
        rules=list(choice.pairs),
        seed=test.seed,
        engine=engine_version(),
        changes=[in_words(trial.label) for trial in test.trials[1:]],
        warnings=list(dict.fromkeys(each for trial in test.trials for each in trial.warnings)),
    )
    return Run(heading, contents), test


def advanced(run: Run, found: "RunFindings") -> Run:
    from enfilade.playtest import BalanceFindings
    from enfilade.questions.playtest import progress_line

    if not found.games:
        return run
    if isinstance(found, BalanceFindings):
        so_far = f"Nearest to even is {found.lever.words(found.nearest)}"
    else:
        so_far = f"The attacker has won {found.base.share('attacker').value:.0%}"
    words = f"{progress_line(found)}. {so_far}."
    progress = Progress(found.played, found.expected_games, words)
    return replace(run, heading=replace(run.heading, progress=progress))


def finished(run: Run, found: "RunFindings") -> Run:
    from enfilade.questions.playtest import as_json
    from enfilade.reports.playtest import report

    state = "cancelled" if found.stopped_by == "interrupted" else "finished"
    drawn = str(report(_for_players(found))) if found.games else None
    return Run(
        replace(advanced(run, found).heading, state=state),
        replace(run.contents, findings=as_json(found), report=drawn),
    )


def _for_players(found: "RunFindings") -> "RunFindings":
    """The findings, with changes and bots as the form words them. Programs get their keys."""
    worded = copy(found)
    worded.base, worded.rivals = copy(found.base), list(map(copy, found.rivals))
    for tally in worded.tallies:
        trial = tally.trial
        attacker, defender = level_of(trial.attacker)[0], level_of(trial.defender)[0]
        tally.trial = replace(
            trial, label=in_words(trial.label), attacker=attacker, defender=defender
        )
    return worded


def failed(run: Run, why: str) -> Run:
    return replace(run, heading=replace(run.heading, state="failed", failure=why))


def playtest_again(run: Run) -> "Playtest":
    """The one that a run plays, with its seed."""
    asked = replace(run.heading.asked, seed=run.contents.seed)
    return playtest_of(asked, run.contents.text, choice_of(run))


def choice_of(run: Run) -> Choice:
    return choice_in(Query(run.contents.rules), Choice())


def standing(run: Run) -> Standing:
    heading = run.heading
    return Standing(
        **asdict(heading.progress),
        id=heading.id,
        page=f"/playtest/{heading.id}",
        state=heading.state,
        message=heading.failure,
        findings=run.contents.findings,
    )


def check_game(run: Run, number: int, change: int) -> None:
    """Refuse a game that is not one of this run's. `change` counts from 1."""
    from enfilade.playtest.batches import engine_version

    if run.heading.asked.balance:
        raise InputError("a search plays each game at several values. Playtest the one you want.")
    played = run.heading.progress.played
    if number > played:
        raise InputError(f"this playtest has only {number_of(played, 'game')}.")
    if change > len(run.contents.changes):
        raise InputError("this playtest has no such change.")
    if run.contents.engine != engine_version():
        raise ConflictError(
            "another version of Enfilade ran this playtest, and this one may play its games "
            "otherwise. Run it again first."
        )


def saved_game(run: Run, number: int, change: int) -> str:
    """One of a run's games, played again from its seed."""
    from enfilade.game import dumps

    return dumps(playtest_again(run).game(number, change))
