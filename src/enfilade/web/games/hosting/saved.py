"""What is kept of a hosted game. It is stored as JSON, so give any new field a default."""

from msgspec import Struct

from enfilade.game.actions import SetUp
from enfilade.game.history.real_dice import PendingAction, RealDice
from enfilade.scenario.model import SEATS, Seat
from enfilade.web.core.database import UnixTime
from enfilade.web.games.hosting.chess_clock import ChessClock
from enfilade.web.games.hosting.standing_orders import Order


class Occupant(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """Who has a seat: a player with its secret `key`, a guest who is yet to come, or a bot."""

    key: str | None = None
    invitation: str | None = None
    """It is kept once used, since the guest may not have had the reply."""
    bot: str | None = None
    browsers: tuple[str, ...] = ()
    """Those that have shown the key, and so list the seat."""
    started: bool = False
    """This player started the game."""
    local: bool = False
    """The seat was taken at the computer that runs the app."""
    revision: int = 1
    """Goes up when what this seat knows changes, and never for a secret of the other's."""
    saved: UnixTime = 0
    """When it last did."""
    token: str | None = None
    """That of the last submission that was done."""
    draft: SetUp | None = None
    """The set-up that is being arranged."""
    seen: tuple[int, ...] = ()
    """Enemy stands, in the order in which this seat first saw them."""
    orders: dict[int, Order] = {}
    """Standing orders for reactive fire, by stand."""
    holding: int = 0
    """The initiative through which the seat holds its fire."""
    dice: RealDice = "own"
    carried_out: int = 0
    """How many events of its log the figures on a real table are up to date with."""


class Summary(Struct, frozen=True):
    """What the list of games shows. Both sides know all of it."""

    title: str
    armies: dict[Seat, str]
    initiative: int
    deciding: Seat | None
    winner: str | None


class GameHeading(Struct, frozen=True):
    """All but the record, which is long."""

    rules: str
    """The name of the rule set. The rules themselves are in the record."""
    summary: Summary
    occupants: dict[Seat, Occupant]
    one_device: bool = False
    """Two players pass one device between them."""
    real_table: bool = False
    """It is played with figures, and so may have real dice and corrections."""
    throwing: PendingAction | None = None
    """The action that waits for real dice."""
    chess_clock: ChessClock = ChessClock()

    @property
    def people(self) -> list[Seat]:
        """The seats that no bot plays."""
        return [seat for seat in SEATS if not self.occupants[seat].bot]


class Saved(Struct, frozen=True):
    heading: GameHeading
    record: str
    undo_base: str | None = None
    """The record as it was before the actions that can still be undone, if there are any."""
