"""Random shelling, as written. See docs/scenarios.md."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from enfilade.crossfire.shelling import Occasion
from enfilade.scenario.schema.values import Time


class ShellingSpec(Struct, frozen=True, kw_only=True):
    weapon: Annotated[str, Meta(title="Weapon", description="A mortar or gun in the rules.")]
    features: Annotated[
        tuple[str, ...], Meta(title="Falls on", description="A die picks one. If none, any cover.")
    ] = ()
    each: Annotated[
        Occasion,
        Meta(title="When", description="Each initiative, one side’s, each tick, or at the start."),
    ] = "initiative"
    on: Annotated[
        Annotated[int, Meta(ge=2, le=6)] | None,
        Meta(title="Needs", description="A salvo falls only if one die shows this or more."),
    ] = None
    salvos: Annotated[
        int, Meta(ge=1, le=10, title="Salvos", description="Each is thrown for in turn.")
    ] = 1
    hits: Annotated[
        Literal["both", "attacker", "defender"], Meta(title="Hits", description="Whose stands.")
    ] = "both"
    start: Annotated[Time | None, Meta(title="From", description="A time on the clock.")] = None
    end: Annotated[Time | None, Meta(title="Until", description="A time on the clock.")] = None
