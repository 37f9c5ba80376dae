import multiprocessing
import random
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest

from enfilade.game.events import Lost, Moved
from enfilade.playtest import CutShortError, Playtest, ScenarioText, batches, dispatch
from enfilade.playtest.workers import WorkerPool
from enfilade.questions.playtest import as_json
from enfilade.reports.playtest import report_page


def figures(found):
    return {**as_json(found), "seconds": None}


def test_the_totals_are_those_of_the_numbered_games(mill):
    test = Playtest(mill, seed=3)
    found = as_json(test.run(30, workers=1))
    games = [test.game(number) for number in range(1, 31)]
    assert Counter(found["wins"]) == Counter(each.game.ended.winner for each in games)
    assert found["actions"] == sum(each.actions for each in games)
    assert found["initiatives"] == sum(each.game.state.initiative for each in games)
    assert found["minutes"] == sum(each.game.state.minutes for each in games)
    profiles = games[0].game.battle.profiles
    logged = Counter(
        (profiles[event.stand].seat, profiles[event.stand].entry.kind, event.cause)
        for each in games
        for event in each.log()
        if isinstance(event, Lost)
    )
    counted = {
        (seat, kind, cause): count
        for seat, kinds in found["losses"].items()
        for kind, causes in kinds.items()
        for cause, count in causes.items()
    }
    assert logged == Counter(counted)
    assert len({cause for _, _, cause in logged}) > 2
    won = [each.game.state.initiative for each in games if each.game.ended.winner == "attacker"]
    assert games[found["examples"]["attacker"]["longest"] - 1].game.state.initiative == max(won)


def test_any_number_of_workers_finds_the_same(mill):
    test = Playtest(mill, seed=1, against="defender.add=HMG")
    alone, shared = (test.run(precision=25, workers=workers) for workers in (1, 2))
    assert figures(alone) == figures(shared)
    assert report_page(alone) == report_page(shared)
    assert not multiprocessing.active_children()


def test_a_game_owes_nothing_to_those_played_before_it():
    job = batches.job_for(Playtest("mud-and-steel").trials)
    forwards = batches.play_batch(job, 5, range(1, 7)).games
    batches._unpacked.cache_clear()
    assert batches.play_batch(job, 5, range(6, 0, -1)).games == forwards[::-1]


def test_results_come_in_order_and_few_wait_behind_a_slow_batch(mill, monkeypatch):
    begun, luck = [], random.Random(1)

    def play_batch(job, seed, numbers):
        begun.append(numbers)
        time.sleep(0.3 if 1 in numbers else luck.random() / 1000)
        return batches.Batch(list(numbers), 0.01)

    monkeypatch.setattr(dispatch, "play_batch", play_batch)
    with ThreadPoolExecutor(4) as pool:
        wanted = Playtest(mill).findings(5_000).next_round()
        dispatcher = dispatch.Dispatcher(WorkerPool(pool, 4), wanted, 0)
        results = dispatcher.results(stopped=lambda: False)
        assert next(results) == 1
        assert len(begun) <= 200
        assert list(results) == list(range(2, 5_001))


def test_runs_with_neighbouring_seeds_share_no_game(mill):
    seeds = [Playtest(mill, seed=seed).game(n).seed for seed in (1, 2) for n in (1, 2, 10**6)]
    assert len(set(seeds)) == 6


def test_it_stops_at_the_first_game_that_gives_the_precision(mill):
    margins = []
    found = Playtest(mill, seed=2).run(
        precision=7, workers=1, progress=lambda now: margins.append(now.margin)
    )
    assert (found.stopped_by, len(margins)) == ("precision", found.games)
    assert margins[-1] <= 7 < min(margins[99:-1])
    assert found.base.share("attacker").margin <= 0.07


def test_a_precision_needs_100_games_and_gives_way_to_a_limit(mill):
    test = Playtest(mill, seed=2)
    assert test.run(precision=25, workers=1).games == 100
    assert test.run(5, precision=1, workers=1).stopped_by == "games"


def test_a_run_that_is_stopped_is_the_start_of_the_whole(mill):
    test, stop = Playtest(mill, seed=4), threading.Event()
    cut = test.run(10**6, workers=1, stop=stop, progress=lambda now: now.games > 9 and stop.set())
    assert cut.stopped_by == "interrupted"
    whole = figures(test.run(cut.games, workers=1))
    assert figures(cut) == {**whole, "stopped_by": "interrupted"}


def test_stopping_does_not_wait_for_a_game_to_end(mill, monkeypatch):
    stop = threading.Event()

    def endless(opening, attacker, defender, seed, most_actions, watch):
        stop.set()
        for _ in range(10_000):
            watch([])
            time.sleep(0.001)
        outlived.append(seed)

    outlived = []
    monkeypatch.setattr(batches, "play", endless)
    assert Playtest(mill).run(5, workers=1, stop=stop).games == 0
    assert not outlived


def test_a_worker_that_dies_is_reported_with_the_games_so_far(mill):
    def kill_one(found):
        if found.games == 1:
            multiprocessing.active_children()[0].kill()

    with pytest.raises(CutShortError, match="a worker process died") as raised:
        Playtest(mill).run(10**6, workers=1, isolated=True, progress=kill_one)
    assert raised.value.found.games > 0


def test_games_that_reach_the_limit_are_unfinished(mill):
    found = as_json(Playtest(mill, seed=1, most_actions=2).run(4, workers=1))
    assert (found["unfinished"], found["actions"], sum(found["wins"].values())) == (4, 8, 0)
    assert "4 games stopped unfinished at the limit of 2 actions." in found["notes"]


def test_a_change_is_measured_pair_by_pair(mill):
    test = Playtest(mill, seed=1, against=["attacker.bot=random", "bogging.dice=5"])
    found = test.run(70, workers=1)
    harder, idle = found.rivals
    gap = harder.difference("attacker")
    shares = [each.share("attacker").value for each in (harder, found.base)]
    assert gap.value == pytest.approx(shares[0] - shares[1])
    assert gap.high < 0
    assert (idle.unchanged, idle.difference("attacker").value) == (70, 0)
    assert idle.difference("attacker").margin < found.base.share("attacker").margin / 2


@pytest.mark.parametrize(
    ("edge", "far", "left", "goal"),
    [
        ("south", "north", [4, 27], [4, 3]),
        ("north", "south", [26, 3], [26, 27]),
        ("west", "east", [3, 4], [27, 4]),
        ("east", "west", [27, 26], [3, 26]),
    ],
)
def test_the_route_and_flank_are_those_of_the_attacker(edge, far, left, goal):
    text = f"""
        table = {{ width = 30, depth = 30 }}
        terrain.woods = [{{ at = {left}, size = [4, 4] }}, {{ name = "Goal", at = {goal}, size = [4, 4] }}]
        clock = {{ start = "06:00", end = "09:00" }}
        [attacker]
        nation = "US"
        edge = "{edge}"
        zone = {{ at = {left}, size = [3, 3] }}
        platoons = {{ name = "One", stands = "PC, rifle" }}
        wins_by.holding.features = "Goal"
        [defender]
        nation = "German"
        edge = "{far}"
        zone = {{ at = [15, 15], size = [3, 3] }}
        platoons = {{ name = "One", stands = "CC" }}
    """  # noqa: E501
    test = Playtest(ScenarioText("corridor", text), seed=1)
    tally = test.run(6, workers=1).base
    assert any(isinstance(event, Moved) for event in test.game(1).log())
    assert tally.by_flank("left")[0] > tally.games / 2
    starts, ends = zip(*tally.winning_legs, strict=True)
    assert any(each == pytest.approx(left, abs=0.5) for each in starts)
    assert any(each == pytest.approx(goal, abs=0.5) for each in ends)
