"""All of Battlefront's settings."""

from typing import Annotated

from msgspec import Meta, Struct

from enfilade.battlefront.ditches import BreachRules, DitchType
from enfilade.battlefront.mines import FlailRules, HandClearingRules, RushRules, WreckRules
from enfilade.battlefront.tables import BogDownTable, ImprovePositionTable, MinePassageTable
from enfilade.battlefront.units import Movement, UnitType

ACTIONS_A_TURN = 2


class BattlefrontRules(Struct, frozen=True):
    """Battlefront WWII's engineering, which shares nothing with Crossfire."""

    bog_down: BogDownTable
    mine_passage: MinePassageTable
    improve_position: ImprovePositionTable
    movement: Movement
    flail: FlailRules
    hand_clearing: HandClearingRules
    rush: RushRules
    wrecks: WreckRules
    breaches: BreachRules
    ditches: Annotated[dict[str, DitchType], Meta(description="Kinds of ditch.")]
    units: Annotated[dict[str, UnitType], Meta(description="Kinds of unit.")]
