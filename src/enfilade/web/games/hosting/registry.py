"""All the games of one app, found by the secrets in their links."""

from functools import lru_cache, partial
from pathlib import Path
from random import Random

from msgspec.structs import replace

from enfilade.bots import BOTS
from enfilade.game import OTHER, Game, Match
from enfilade.scenario.model import SEATS, Seat
from enfilade.web.core.browsers import Browser
from enfilade.web.core.refusals import MissingError
from enfilade.web.games.hosting import ownership
from enfilade.web.games.hosting.hosted_game import HostedGame
from enfilade.web.games.hosting.live_game import LiveGame, date_news
from enfilade.web.games.hosting.ownership import NO_GAME, NO_INVITATION, PLAYER, Listed
from enfilade.web.games.hosting.store import GameStore

_GAMES_IN_MEMORY = 32


class Registry:
    def __init__(self, folder: Path, luck: Random) -> None:
        self._luck, self._store = luck, GameStore(folder)
        self._live = lru_cache(maxsize=_GAMES_IN_MEMORY)(partial(LiveGame, self._store, luck))

    def start(
        self,
        game: Game,
        rules: str,
        seat: Seat,
        opponent: str,
        browser: Browser,
        real_table: bool = False,
    ) -> str:
        players = {seat: PLAYER, OTHER[seat]: opponent if opponent in BOTS else PLAYER}
        match = Match(game, self._luck.getrandbits(63), players)
        return self.host(match, rules, seat, opponent, browser, real_table)

    def take_in(self, match: Match, rules: str, browser: Browser, friend: str) -> str:
        """Import a saved game. The importer has the first seat that was not a bot's."""
        seat = next((each for each in SEATS if match.players.get(each) not in BOTS), SEATS[0])
        opponent = match.players.get(OTHER[seat])
        if opponent not in BOTS:
            opponent = None if match.game.ended else friend
        if not match.game.ended:
            # The importer can read the file's seed, and so would know every roll to come.
            seed, players = self._luck.getrandbits(63), match.players | {seat: PLAYER}
            match = Match(match.game, seed, players, match.steps, match.rules_version)
        return self.host(match, rules, seat, opponent, browser)

    def host(
        self,
        match: Match,
        rules: str,
        seat: Seat,
        opponent: str | None,
        browser: Browser,
        real_table: bool = False,
    ) -> str:
        """Save a match, and give the key of `seat`."""
        game = HostedGame.start(match, rules, seat, opponent, browser)
        game.heading = replace(game.heading, real_table=real_table)
        date_news(game)
        self._store.add(game.saved)
        return ownership.key_of(game.heading, seat)

    def game(self, key: str) -> LiveGame:
        return self._find(key, NO_GAME)

    def invited(self, invitation: str) -> LiveGame:
        return self._find(invitation, NO_INVITATION)

    def join(self, invitation: str, browser: Browser) -> str:
        """Take the seat on offer, and give its key. The same browser may ask again."""
        with self.invited(invitation).changing() as game:
            seat = ownership.seat_offered(game.heading, invitation, browser)
            game.heading = ownership.admitted(game.heading, seat, browser)
            return ownership.key_of(game.heading, seat)

    def listed(self, browser: Browser) -> list[Listed]:
        return ownership.listed_for(self._store.headings().values(), browser)

    def recoverable(self, browser: Browser) -> dict[int, Listed]:
        """The seats that this browser may take back, by their games' numbers, the latest first."""
        seats = {
            number: ownership.listed(heading, seat)
            for number, heading in self._store.headings().items()
            if (seat := ownership.seat_to_recover(heading, browser))
        }
        return dict(sorted(seats.items(), key=lambda each: -each[1].saved))

    def recover(self, number: int, browser: Browser) -> str:
        """The key of this browser's seat in a game, taking it back if need be."""
        if heading := self._store.headings().get(number):
            held = next(iter(ownership.seats_held(heading, browser)), None)
            if seat := held or ownership.seat_to_recover(heading, browser):
                return ownership.key_of(heading, seat)
        raise MissingError("no seat in this game was taken at the computer that you are using.")

    def delete(self, key: str, concede: bool) -> None:
        """One player cannot take a game away from the other, but only leave it."""
        live = self.game(key)
        with live.changing() as game:
            seat = ownership.seat_with(game.heading, key)
            if ownership.has_friend(game.heading, seat):
                game.leave(seat, concede)
            else:
                live.delete()

    def _find(self, secret: str, otherwise: str) -> LiveGame:
        if not (found := self._store.find(secret)):
            raise MissingError(otherwise)
        number, version = found
        live = self._live(number)
        live.catch_up(version)
        return live
