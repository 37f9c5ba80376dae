"""The form that starts a playtest."""

from enfilade.questions.fields import fields_of
from enfilade.rulesets import RULE_SETS
from enfilade.scenario import SHIPPED
from enfilade.scenario.loading import FAMILIES
from enfilade.scenario.model import SEATS
from enfilade.web.core.scenarios import shipped_scenario
from enfilade.web.frame.controls import Control, with_strays
from enfilade.web.frame.wording import label_of, level_of
from enfilade.web.playtests.changes import changes_offered
from enfilade.web.playtests.messages import Asked

_RIVAL_RULES = [name for name in RULE_SETS.names if name not in RULE_SETS.base]


def controls(asked: Asked, most_games: int) -> list[Control]:
    from enfilade.bots import BOTS  # This loads NumPy.

    def given(name: str) -> list[str]:
        return [value for key, value in asked.pairs if key == name]

    def chooser(name: str, label: str, options: dict[str, str]) -> Control:
        offered = with_strays({"": options}, given(name))
        return Control(name=name, label=label, widget="picker", values=given(name), options=offered)

    about = {field.name: field.help for field in fields_of(Asked)}
    scenarios = {name: shipped_scenario(name).title for name in SHIPPED}
    scenarios |= {f"{name}:1": f"{title} (generated)" for name, (title, _) in FAMILIES.items()}
    bots = {name: f"{level_of(name)[0]} ({name})" for name in BOTS}
    changes, examples = changes_offered()
    own = [change for change in asked.against if change not in _RIVAL_RULES]
    return [
        chooser("scenario", "Scenario", scenarios),
        Control(
            name="against",
            label="Compare with",
            help="Other rule sets, or one change to the scenario or the rules.",
            widget="checks",
            values=asked.against,
            options={"": {name: label_of(name) for name in _RIVAL_RULES}},
            others=[*own, ""],
            changes=changes,
            examples=examples,
        ),
        Control(
            name="balance",
            label="Or find the most even game",
            help="It tries other values of one thing, and shares the games among them.",
            widget="picker",
            values=given("balance"),
            options=with_strays({"": {"": "No: play it as it is"}}, given("balance")),
        ),
        Control(
            name="games",
            label="Games",
            help=f"Any number up to {most_games:,}.",
            values=given("games"),
        ),
        *(chooser(seat, f"{seat.title()}’s bot", bots) for seat in SEATS),
        *(
            Control(
                name=name, label=name.title(), help=about[name], values=given(name), tucked=True
            )
            for name in ("precision", "seed")
        ),
    ]
