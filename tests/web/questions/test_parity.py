"""Every question, asked on the command line, through the API and on its page."""

import html
import re
import shlex
from urllib.parse import parse_qsl

import pytest
from support import reply

from enfilade.inputs.words import percent
from enfilade.questions.catalogue import PROCEDURES, QUESTIONS

FACTS = {
    "fire": "by=2 rifle&dice=2.5d6&cover=true&rules=balagan",
    "barrage": "dice=4&target_suppressed=true",
    "smoke": "set=smoke.lands_on=4",
    "close-combat": "attackers=2 veteran rifle&defenders=suppressed hmg&modifier=-1",
    "rally": "status=suppressed&quality=green&commander=2",
    "anti-tank": "weapon=panzerfaust&target=sherman&facing=side&range=2&rules=napnuts",
    "minefield": "vehicle=true&rules=balagan",
    "bog": "dice=2&rules=balagan",
    "unbog": "quality=veteran&rules=balagan",
    "flail": "inches=2&boggy=true",
    "clear-mines": "by=veterans",
    "mine-passage": "inches=2",
    "bog-down": "modifier=-1",
    "dig-ditch": "modifier=1",
    "recover-ark": "attempts=2",
    "crossing": "squads=3&fields=2",
    "duel": "attacker=sherman&defender=panther&range=12&rules=napnuts",
    "firefight": "attacker=2 rifle&defender=1 hmg&defender_cover=true&play=random",
    "breach": "mines=3&with=1 engineers",
}


def as_arguments(query):
    words = []
    for name, value in parse_qsl(query):
        flag = f"--{name.replace('_', '-')}"
        positional = name in ("attacker", "defender")
        words += [value] if positional else [flag] if value == "true" else [f"{flag}={value}"]
    return shlex.join(words)


def shown_on(client, address):
    page = client.get(address)
    assert page.status_code == 200
    return html.unescape(page.text[page.text.index('id="reply"') :])


def figures(answer):
    return {percent(each["p"]) for each in answer["outcomes"].values() if each["p"]}


def figures_on(client, address):
    return set(re.findall(r'class="chance">([^<]*)</td>', shown_on(client, address)))


@pytest.mark.parametrize("name", QUESTIONS)
def test_odds(client, name):
    command = f"odds {name}" if name in PROCEDURES else name
    answer = reply(f"{command} {as_arguments(FACTS[name])}")
    assert client.get(f"/api/odds/{name}?{FACTS[name]}").json() == answer
    assert figures(answer) <= figures_on(client, f"/odds/{name}?{FACTS[name]}")


@pytest.mark.parametrize("name", PROCEDURES)
def test_rolls_and_the_same_faces_tapped_in(client, name):
    seeded = f"{FACTS[name]}&seed=11"
    roll = reply(f"roll {name} {as_arguments(seeded)}")
    assert client.get(f"/api/roll/{name}?{seeded}").json() == roll
    faces = " ".join(map(str, roll["faces"]))
    for query in (seeded, f"{FACTS[name]}&faces={faces}"):
        shown = shown_on(client, f"/roll/{name}?{query}")
        assert f'data-verdict="{roll["verdict"]}" data-faces="{faces}"' in shown


@pytest.mark.parametrize("name", QUESTIONS)
def test_comparisons(client, name):
    query = f"{FACTS[name]}&against=standard&against=balagan"
    compared = reply(f"compare {name} {as_arguments(query)}")
    assert client.get(f"/api/compare/{name}?{query}").json() == compared
    wanted = set().union(*map(figures, compared["answers"]))
    assert wanted <= figures_on(client, f"/compare/{name}?{query}")


@pytest.mark.parametrize("name", PROCEDURES)
def test_dice_to_match_a_rule(client, name):
    outcome = next(iter(client.get(f"/api/odds/{name}?{FACTS[name]}").json()["outcomes"]))
    facts = re.sub("&?(rules|set)=.*", "", FACTS[name])
    rules = FACTS[name].removeprefix(facts)
    like = f"{name} {as_arguments(facts)}"
    fitted = reply(f"fit --match {outcome} {as_arguments(rules)} --like", like)
    address = f"/fit/{name}?{FACTS[name]}&match={outcome}"
    assert client.get(f"/api{address}").json() == fitted
    listed = re.findall(r'scope="row" class="text">(.*?)<', shown_on(client, address))
    assert listed == [each["dice"] for each in fitted["candidates"]]


@pytest.mark.parametrize("rules", ["standard", "balagan", "napnuts"])
def test_the_kill_matrix(client, rules):
    query = f"facing=side&rules={rules}"
    matrix = reply(f"matrix {as_arguments(query)}")
    assert client.get(f"/api/matrix?{query}").json() == matrix
    cells = re.findall(r'<td style="[^"]*">(.*?)</td>', shown_on(client, f"/matrix?{query}"))
    rows = matrix["tables"][0]["rows"]
    assert cells == [percent(cell["p"]) for row in rows for cell in row[1:] if cell]
