"""Inputs for the benchmarks, made to any size. None is a shipped or generated one."""

from functools import cache
from itertools import count, cycle, islice
from math import ceil, sqrt
from random import Random

import msgspec
import tomlkit
from msgspec.structs import asdict

from enfilade.bots import make_bot, play_match
from enfilade.breach.game import Game as BreachGame
from enfilade.breach.plan import parse_plan
from enfilade.chance import RandomDice
from enfilade.game import Action, Game, Match, actions, candidates, dumps, loads
from enfilade.rulesets import load_rules
from enfilade.scenario.reading import read_scenario
from enfilade.umpire import Encounter, UmpiredGame, entries
from enfilade.umpire.mapless import mapless_scenario
from enfilade.umpire.solo.suggestions import OWN_FORCE, SuggestedForce, scattered
from enfilade.web.core.browsers import Browser
from enfilade.web.games.hosting.hosted_game import HostedGame
from enfilade.web.games.hosting.ownership import ONE_DEVICE
from enfilade.web.umpire.kept import KeptGame

RULES = load_rules()
_PITCH = 7.5
_KINDS = ("woods", "building", "field", "rough", "hedge", "orchard", "hill", "woods", "wall")
_PROCEDURES = ("fire", "rally", "close-combat", "anti-tank", "barrage", "minefield")
_BROWSER = Browser("benchmark", local=True)


def rule_file(vehicles: int, situational: int) -> str:
    tanks = {
        f"Tank {n}": {"gun": "75mm", "arm": {"front": 1 + n % 5, "side": 1 + n % 3}}
        for n in range(vehicles)
    }
    rules = {
        f"Rule {n}": {"procedure": each, "when": {"actor_tag": f"tag{n}"}, "modifier": 1}
        for n, each in enumerate(islice(cycle(_PROCEDURES), situational))
    }
    return tomlkit.dumps({"vehicles": tanks, "situational": rules})


def plan(inches: int, units: int, lanes: int, boggy: bool = False) -> str:
    return (
        f"lanes = {lanes}\n[[belt]]\nground = 2\n[[belt]]\nmines = {inches - 2}\n"
        f"boggy = {str(boggy).lower()}\n"
        f'[[units]]\nkind = "flail"\ncount = {units - units // 3}\n'
        f'[[units]]\nkind = "engineers"\ncount = {units // 3}\n'
    )


def breach(length: int) -> BreachGame:
    """Each unit is given an order at random, turn after turn."""
    game, luck = BreachGame(parse_plan(plan(60, 9, 3)), seed=1), Random(1)
    while len(game.record.entries) < length:
        game.act(luck.choice([*game.legal()[:9], "end"]))
    return game


@cache
def scenario(features: int, stands: int, minutes: int = 60) -> str:
    """Features in rows, on a table that is just large enough, and platoons of five stands.

    The clock runs for eight hours, so many `minutes` at a time.
    """
    pick, across = Random(features).uniform, ceil(sqrt(features))
    terrain: dict[str, list[str]] = {kind: [] for kind in _KINDS}
    for number, kind in enumerate(islice(cycle(_KINDS), features)):
        y, x = (round(_PITCH * (n + pick(0.4, 0.6)), 1) for n in divmod(number, across))
        size, turn = [round(pick(3.5, 5), 1) for _ in range(2)], round(pick(-15, 15))
        line = [[round(x + dx, 1), round(y + dy, 1)] for dx, dy in ((-2, -2), (2, -1), (2, 2))]
        area = f"at = {[x, y]}, size = {size}, turn = {turn}"
        terrain[kind].append(f"points = {line}" if kind in ("hedge", "wall") else area)
    inches = ceil(_PITCH * across)
    lines = [f'title = "{features} features"', f"table = {{ width = {inches}, depth = {inches} }}"]
    lines += ["[clock]", 'start = "00:00"', 'end = "08:00"', f"minutes = {minutes}"]
    lines.append("[terrain]")
    for kind, shapes in terrain.items():
        lines += [f"{kind} = [", *(f"  {{ {each} }}," for each in shapes), "]"]
    for seat, nation, edge in (("attacker", "British", "south"), ("defender", "German", "north")):
        lines += [f"[{seat}]", f'nation = "{nation}"', f'edge = "{edge}"']
        lines += [f"zone = {{ depth = {inches // 4} }}", "platoons = ["]
        for number in range(1, 1 + stands // 10):
            lines.append(f'  {{ name = "{number} Platoon", stands = "PC, 3 rifle, HMG" }},')
        lines.append("]")
    return "\n".join(
        [*lines, "[attacker.wins_by]", "holding = { features = [1, 2, 3], at_end = true }", ""]
    )


@cache
def opening(features: int, stands: int, minutes: int = 60) -> Game:
    return Game.start(read_scenario("sample", scenario(features, stands, minutes), RULES))


@cache
def game_under_way(length: int) -> tuple[str, Action]:
    """A saved game of so many steps or a few more, and an action that the attacker could undo."""
    match = play_match(opening(50, 140, minutes=1), "random", "random", 1, length)
    match.players, bot = {"attacker": "player", "defender": "random"}, make_bot("random", 1)
    while seat := match.game.deciding:
        view = match.game.view(seat)
        for action in candidates(view) if seat == "attacker" and not view.reaction else ():
            (trial := Match(match.game.copy())).act(action)
            if trial.can_undo(seat):
                return dumps(match), action
        match.act(bot.choose(view))
    raise RuntimeError(f"the game ended after only {len(match.steps)} steps.")


def finished_game(length: int) -> str:
    match = loads(game_under_way(length)[0])
    match.act(actions.Concede())
    return dumps(match)


def backed_up_games(first: int, many: int) -> list[str]:
    """Games of 300 steps, each as a backup holds it."""
    played = (play_match(opening(30, 30), "random", "random", first + n, 300) for n in range(many))
    hosted = (HostedGame.start(each, "Standard", "attacker", "random", _BROWSER) for each in played)
    return [msgspec.json.encode(each.saved).decode() for each in hosted]


def umpired_game(length: int, features: int = 30) -> UmpiredGame:
    """A company a side. In each initiative one enters three features, and throws for a shot."""
    side = {"nation": "British", "companies": 1, "killing": 8}
    layout = mapless_scenario({"features": features, "attacker": side, "defender": side}, RULES)
    game, dice = UmpiredGame.start(Encounter(layout, RULES.settings)), RandomDice(1)
    squads = [next(p.id for p in each if p.squad) for each in game.encounter.roster.values()]
    for number in count():
        if len(game.exchanges) >= length:
            break
        firer, target = squads if game.notebook.phasing == "attacker" else squads[::-1]
        for step in range(3):
            game.enter(entries.Enter(str(1 + (number + step) % features)))
        game.enter(entries.Shoot((firer,), target), dice=dice)
        game.enter(entries.Mark(target, "ready"))
        game.enter(entries.EndInitiative())
    return game


def backed_up_umpire(game: UmpiredGame) -> str:
    kept = KeptGame.start(game, "Standard", "attacker", ONE_DEVICE, _BROWSER, Random(1))
    return msgspec.json.encode(kept.saved).decode()


def solo_table(features: int, platoons: int) -> dict:
    """What the solo game's form sends."""
    lines = "\n".join(f"{n} Platoon: rifle platoon" for n in range(1, platoons + 1))
    forces = {"attacker": OWN_FORCE, "defender": SuggestedForce("German", lines, minefields=2)}
    return {
        "features": scattered(round(sqrt(features / 0.6)), Random(1)),
        "mapless": {seat: asdict(force) for seat, force in forces.items()},
        "dice": "none",
    }
