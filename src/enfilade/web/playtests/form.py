"""The form that starts a playtest."""

from collections.abc import Sequence

from msgspec.structs import asdict

from enfilade.rulesets import SHELF
from enfilade.scenario import SHIPPED
from enfilade.scenario.model import SEATS
from enfilade.web.core.query import Pairs
from enfilade.web.frame.controls import Control, with_strays
from enfilade.web.frame.wording import label_of
from enfilade.web.playtests.runs import Asked

_RIVAL_RULES = [name for name in SHELF.names if name not in SHELF.base]


def pairs_of(asked: Asked) -> Pairs:
    return [
        (name, f"{each:g}" if isinstance(each, float) else str(each))
        for name, value in asdict(asked).items()
        for each in (value if isinstance(value, tuple) else [value])
        if each is not None
    ]


def controls(asked: Asked) -> list[Control]:
    from enfilade.bots import BOTS  # This loads Numba.

    def given(name: str) -> list[str]:
        return [value for key, value in pairs_of(asked) if key == name]

    def chooser(name: str, label: str, options: dict[str, str]) -> Control:
        offered = with_strays({"": options}, given(name))
        return Control(name=name, label=label, widget="picker", values=given(name), options=offered)

    scenarios = {name: label_of(name) for name in SHIPPED} | {"generated:1": "A generated table"}
    own = [change for change in asked.against if change not in _RIVAL_RULES]
    return [
        chooser("scenario", "Scenario", scenarios),
        Control(
            name="against",
            label="Compare with",
            help="Other rules, or a change such as defender.add=HMG, attacker.remove=2 rifle, "
            "clock.end=13:00 or minefield.reading=in-through-out.",
            widget="checks",
            values=asked.against,
            options={"": _labelled(_RIVAL_RULES)},
            others=[*own, ""],
        ),
        chooser("games", "Games", {str(n): f"{n:,}" for n in (100, 300, 1000, 3000, 10_000)}),
        *(
            Control(
                name=seat,
                label=f"{seat.title()}’s bot",
                widget="segments",
                values=given(seat),
                options={"": _labelled(list(BOTS))},
            )
            for seat in SEATS
        ),
        Control(
            name="precision",
            label="Precision",
            help="Stop sooner, once win rates are known to within this many points.",
            values=given("precision"),
            tucked=True,
        ),
        Control(
            name="seed",
            label="Seed",
            help="The same seed plays the same games.",
            values=given("seed"),
            tucked=True,
        ),
    ]


def _labelled(names: Sequence[str]) -> dict[str, str]:
    return {name: label_of(name) for name in names}
