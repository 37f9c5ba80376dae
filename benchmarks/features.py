"""What interfaces.py times. Each function uses one feature, at `size` times the usual."""

import re
import time
from itertools import count
from random import Random
from typing import TYPE_CHECKING

import samples
from samples import RULES
from sites import Site

from enfilade import Fit, compare, fit, load_rules, odds, roll, umpire
from enfilade.breach.game import Game as BreachGame
from enfilade.breach.record import record_text
from enfilade.chance import RandomDice
from enfilade.game import Game, dumps, loads, plain
from enfilade.inputs.editing import Set
from enfilade.inputs.typed import read
from enfilade.playtest import Playtest
from enfilade.questions.catalogue import QUESTIONS
from enfilade.questions.lab.matrix import Matrix, matrix
from enfilade.reports import battle_report
from enfilade.reports.maps import scenario_map
from enfilade.reports.narrative import story
from enfilade.reports.pack import READERS, brief
from enfilade.reports.playtest import report_page
from enfilade.reports.quick_reference import quick_reference_page
from enfilade.rulebook import RuleText
from enfilade.scenario.editing import amended
from enfilade.scenario.reading import read_scenario
from enfilade.scenario.review import review
from enfilade.umpire.entries import Enter, GiveUp, OpenPlots
from enfilade.umpire.solo import SoloGame
from enfilade.umpire.solo.entries import HandOver
from enfilade.web.core.choice import Choice
from enfilade.web.core.scenarios import MOST_STANDS_IN_A_BROWSER

if TYPE_CHECKING:
    from interfaces import Bench

REPEATS = 5
_NAPNUTS = load_rules("napnuts")


def _question(bench: "Bench", row: str, command: str, **facts: object) -> None:
    verb, name = command.split()[0], command.split()[-1]
    typed = {key.rstrip("_"): str(value) for key, value in facts.items()}

    def in_python() -> object:
        if verb == "fit":
            return fit(read(typed, Fit), _NAPNUTS)
        question = read({k: v for k, v in typed.items() if k != "vary"}, QUESTIONS[name])
        if verb == "compare":
            return compare(question, _NAPNUTS, vary=typed["vary"])
        return (roll if verb == "roll" else odds)(question, _NAPNUTS)

    bare = getattr(QUESTIONS.get(command), "positional", ())
    words = [v if k in bare else f"--{k.replace('_', '-')}={v}" for k, v in typed.items()]
    bench.python(row, in_python)
    bench.command(row, *command.split(), *words, "--rules", "napnuts")
    bench.request(row, f"/api/{command.replace(' ', '/')}", typed | {"rules": "napnuts"})


def questions(bench: "Bench", size: int) -> None:
    _question(bench, "Odds of fire: 4 firers", "odds fire", by=f"{3 * size} rifle, {size} hmg")
    sides = {"attackers": f"{3 * size} rifle", "defenders": f"{3 * size} smg"}
    _question(bench, "Roll a close combat: 6 stands", "roll close-combat", **sides)
    shots = {"weapon": "sherman", "target": "tiger", "vary": f"range=1..{20 * size}"}
    _question(bench, "Compare: 20 ranges", "compare anti-tank", **shots)
    _question(bench, "Fit dice to a chance", "fit", chance=size / 20)
    crossers = {"squads": 3 * size, "fields": size, "covering_fire": "hmg"}
    _question(bench, "Crossing: 3 squads, 1 field", "crossing", **crossers)
    _question(bench, "Duel", "duel", attacker="sherman", defender="panther", range=2 * size)
    sides = {"attacker": f"{2 * size} rifle", "defender": f"{2 * size} smg"}
    _question(bench, "Firefight: 4 stands", "firefight", **sides)


def breaches(bench: "Bench", size: int) -> None:
    row, text = "Breach plan: 6 inches, 3 units", samples.plan(6 * size, 3 * size, 1 + size // 3)
    bench.python(row, lambda: odds(read({"plan": text}, QUESTIONS["breach"])))
    bench.command(row, "breach", bench.file("plan.toml", text))
    bench.request(row, "/api/breach", {"plan": text})
    row = "Resume a breach: 100 actions"
    saved = bench.file("breach.json", record_text(samples.breach(100 * size).record))
    bench.python(row, lambda: BreachGame.resume(saved))
    bench.command(row, "breach", "--resume", saved)
    game = BreachGame.resume(saved)
    bench.python("Act in it, and undo", lambda: (game.act("end"), game.undo()), REPEATS)


def rule_files(bench: "Bench", size: int) -> None:
    text = samples.rule_file(vehicles=30 * size, situational=15 * size)
    file, house = bench.file("house.toml", text), RuleText("house", text)
    query, row = Choice(house=text).query, "Load rules: 30 vehicles, 15 situational"
    bench.python(row, lambda: load_rules(house))
    bench.command(row, "odds", "fire", "--dice", 3, "--rules", file)
    bench.request(row, "/api/house", text)
    rules = load_rules(house)
    bench.request("Their editor", f"/rules?{query}")
    bench.request("A page of odds under them", f"/odds/anti-tank?{query}")
    bench.python("Their kill matrix", lambda: matrix(read({}, Matrix), rules))
    bench.command("Their kill matrix", "matrix", "--rules", file)
    bench.request("Their kill matrix", f"/api/matrix?{query}")
    bench.python("Their sheet", lambda: quick_reference_page(rules))
    bench.command("Their sheet", "sheet", "--rules", file, "--out", f"{file}.html", "--force")
    bench.request("Their sheet", f"/sheet?{query}")


def scenarios(bench: "Bench", size: int) -> None:
    text, row = samples.scenario(30 * size, 30 * size), "Read a scenario: 30 features, 30 stands"
    file, sent = bench.file("scenario.toml", text), {"text": text}
    bench.python(row, lambda: read_scenario("sample", text, RULES))
    bench.request(row, "/api/workshop/view", sent)
    scenario = read_scenario("sample", text, RULES)
    bench.python("Check it", lambda: review(scenario, RULES.settings))
    bench.command("Check it", "check", file)
    bench.request("Check it", "/api/workshop/check", sent)
    bench.python("Its map", lambda: scenario_map(scenario, RULES.settings.terrain))
    bench.command("Its map", "map", file)
    bench.request("Its map", "/api/workshop/print", sent | {"printout": "map"})
    bench.python("Its pack", lambda: [brief(scenario, RULES, each) for each in READERS])
    bench.command("Its pack", "pack", file, "--out", bench.folder / "pack", "--force")
    bench.request("Its pack", "/api/pack", sent | {"scenario": "sample"})


def workshop(bench: "Bench", size: int) -> None:
    sent = {"text": samples.scenario(30 * size, 30 * size)}
    for row, edit in (
        ("Workshop: turn a feature", Set(("terrain", "woods", 1, "turn"), 20)),
        ("Rename a platoon", Set(("attacker", "order", 1, "name"), "Scouts")),
    ):
        bench.python(row, lambda edit=edit: amended(sent["text"], [edit], RULES))
        bench.request(row, "/api/workshop/edit", sent | {"edits": [edit]})
    bench.request("The map's warnings", "/api/workshop/map/warnings", sent)
    bench.request("What a point sees", "/api/workshop/map/sight", sent | {"at": [15, 15]})
    bench.request("The form of the forces", "/api/workshop/panel/forces", sent)
    bench.request("The form of the terms", "/api/workshop/panel/victory", sent)


def new_games(bench: "Bench", size: int) -> None:
    text = samples.scenario(30 * size, min(30 * size, MOST_STANDS_IN_A_BROWSER))
    row, sent = "Start a game: 30 features, 30 stands", {"text": text, "opponent": "scripted"}
    bench.python(row, lambda: Game.start(read_scenario("sample", text, RULES)))
    bench.command(row, "play", bench.file("scenario.toml", text), "--most-actions", 1)
    for site in bench.sites:
        with bench.timing(row, site):
            key = site.ask("/api/games", sent | {"scenario": "sample"})["key"]
            site.ask(f"/play/{key}")
        game = f"/api/games/{key}"
        with bench.timing("Set up both sides", site):
            while (scene := site.ask(game))["phase"] in ("set-up", "waiting"):
                turn = {"revision": scene["revision"]}
                if scene["phase"] == "set-up":
                    turn["action"] = site.ask(f"{game}/draft", {})["action"]
                site.ask(f"{game}/{'act' if 'action' in turn else 'computer'}", turn)
        with bench.timing("Select a stand", site):
            site.ask(f"{game}/select", {"stands": [1]})


def _resumed(site: Site, key: str) -> dict:
    """What a page would send with its next action."""
    scene = site.ask(f"/api/games/{key}?log_from=1000000")
    return {"revision": scene["revision"], "log_from": scene["log_from"]}


def _act_and_undo(bench: "Bench", row: str, site: Site, key: str, action: object) -> None:
    sent = _resumed(site, key)
    with bench.timing(row, site, REPEATS):
        for path, more in (("act", {"action": plain(action)}), ("undo", {})) * REPEATS:
            sent["revision"] = site.ask(f"/api/games/{key}/{path}", sent | more)["revision"]


def long_games(bench: "Bench", size: int) -> None:
    (text, action), finished = samples.game_under_way(300 * size), samples.finished_game(300 * size)
    match = loads(text)
    bench.python("Save a game: 300 actions", lambda: dumps(match), REPEATS)
    bench.python("Resume it", lambda: loads(text))
    bench.python(
        "Act in it, and undo", lambda: (match.act(action), match.undo("attacker")), REPEATS
    )
    bench.python("Replay it", lambda: (match.check(), story(match.game.battle, match.log())))
    bench.command("Replay it", "replay", bench.file("game.json", finished))
    for site in bench.sites:
        with bench.timing("Import it", site):
            key = site.ask("/api/games/import", text)["key"]
        with bench.timing("Resume it", site):
            site.ask(f"/api/games/{key}")
        _act_and_undo(bench, "Act in it, and undo", site, key, action)
        site.ask(f"/api/games/{key}/act", _resumed(site, key) | {"action": {"do": "Concede"}})
        with bench.timing("Replay it", site):
            site.ask(f"/api/games/{key}/replay")
        with bench.timing("Step through the replay", site, REPEATS):
            for number in range(REPEATS):
                site.ask(f"/api/games/{key}/replay/{100 * size + number}")


def playtests(bench: "Bench", size: int) -> None:
    row, games = "Playtest and report: 10 `random` games", 10 * size
    asked = {"attacker": "random", "defender": "random", "seed": size}
    bench.python(row, lambda: report_page(Playtest("tutorial", **asked).run(games, workers=1)))
    words = [f"--{key}={value}" for key, value in (asked | {"games": games, "workers": 1}).items()]
    bench.command(row, "playtest", "tutorial", *words, "--report", bench.folder / f"{size}.html")
    for site in bench.sites:
        with bench.timing(row, site):
            run = site.ask("/api/playtests", asked | {"scenario": "tutorial", "games": games})
            while site.ask(f"/api/playtests/{run['id']}")["state"] == "running":
                time.sleep(1)
            site.ask(run["page"])
    file = bench.file("scenario.toml", samples.scenario(30 * size, 30 * size, minutes=240))
    found = Playtest(str(file), **asked).run(2, workers=1)
    bench.python("A report alone: 30 features, 30 stands", lambda: report_page(found))


def umpired_games(bench: "Bench", size: int) -> None:
    game, row = samples.umpired_game(300 * size), "Umpire: an entry and its undo, after 300"
    item = samples.backed_up_umpire(game)
    bench.python(row, lambda: (game.enter(Enter("1")), game.take_back()), REPEATS)
    bench.python("Save it and resume it", lambda: umpire.loads(umpire.dumps(game)))
    ending = (GiveUp("attacker"), OpenPlots())
    for site in bench.sites:
        site.ask("/api/backup/umpire", item)
        latest = re.search(r'class="game" href=".*?(/umpire/.*?)"', site.ask("/umpire"))[1]
        address, revisions = f"/api{latest}", count(1)
        with bench.timing(row, site, REPEATS):
            for path in ("enter", "undo") * REPEATS:
                sent = {"revision": next(revisions), "entries": [Enter("1")]}
                site.ask(f"{address}/{path}", sent)
        with bench.timing("Its log", site):
            site.ask(f"{address}/panels/log")
        for entry in ending:
            site.ask(f"{address}/enter", {"revision": next(revisions), "entries": [entry]})
        with bench.timing("Its battle report", site):
            site.ask(f"{address}/report.html")
    game.enter(*ending)
    bench.python("Its battle report", lambda: battle_report.as_html(game, "Standard"))


def solo_games(bench: "Bench", size: int) -> None:
    form, row = samples.solo_table(10 + 5 * size, size), "Solo: start against 1 platoon"

    def start() -> SoloGame:
        return SoloGame.start(form["features"], form["mapless"], RULES, Random(1), form["dice"])

    bench.python(row, start)
    solo = start()
    bench.python("The enemy's initiative", lambda: solo.enter(HandOver(), RandomDice(1)))
    for site in bench.sites:
        with bench.timing(row, site):
            game = site.ask("/api/umpire/solo", form)
            site.ask(game["address"])
        with bench.timing("The enemy's initiative", site):
            site.ask(f"/api{game['address']}/enter", {"revision": 1, "entries": [HandOver()]})


def stored_games(bench: "Bench", size: int) -> None:
    many = 10 * size if bench.sites else 0
    items = samples.backed_up_games(1000 * size, many)
    umpired = [samples.backed_up_umpire(samples.umpired_game(30, 10 + n)) for n in range(many)]
    text, action = samples.game_under_way(300)
    for site in bench.sites:
        with bench.timing("Restore 10 games", site):
            for item in items:
                site.ask("/api/backup/games", item)
        with bench.timing("List them", site):
            site.ask("/play")
        key = site.ask("/api/games/import", text)["key"]
        _act_and_undo(bench, "Act in one more, and undo", site, key, action)
        with bench.timing("Back them up", site):
            site.ask("/api/backup")
        with bench.timing("Restore 10 umpired games", site):
            for item in umpired:
                site.ask("/api/backup/umpire", item)


FEATURES = {
    each.__name__: each
    for each in (
        *(questions, breaches, rule_files, scenarios, workshop, new_games, playtests),
        *(umpired_games, solo_games, long_games, stored_games),
    )
}
