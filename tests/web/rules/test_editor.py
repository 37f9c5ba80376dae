import html
import random
import re
from urllib.parse import urlsplit

import pytest

from enfilade import load_rules
from enfilade.rulebook import RuleText
from enfilade.web.rules import editor

CLUB = """
description = "Tuesday nights"
extends = ["napnuts", "balagan"]

[minefield]
dice = "3d6+1P"

[vehicles."Königstiger II"]
gun = "88mm"
aliases = ["King Tiger"]
armour_dice = { front = 5, side = 4 }

[anti_tank.ranged.tables.PIAT]
open = [9, 6, 3]

[origins]
"vehicles" = "stand-in: Bob's guess"
"""


def rules_on(client, response):
    """The rules of a page, as its Download button gives them."""
    query = urlsplit(html.unescape(re.search(r'data-address="(.*?)"', response.text)[1])).query
    return load_rules(RuleText("house.toml", client.get(f"/rules/house.toml?{query}").text))


def contents(rules):
    return {key: (each.value, each.origin.kind) for key, each in rules.values.items()}


@pytest.mark.parametrize("saved", [CLUB.encode(), CLUB.replace("\n", "\r\n").encode("utf-8-sig")])
def test_a_file_that_is_loaded_and_downloaded_keeps_its_values_and_origins(client, saved):
    address = client.post("/api/house", content=saved).json()["address"]
    rules = rules_on(client, client.get(address))
    assert contents(rules) == contents(load_rules(RuleText("club", CLUB)))
    assert rules.chosen[0].heading.description == "Tuesday nights"


@pytest.mark.parametrize(
    ("saved", "words"),
    [
        (CLUB.encode("utf-16"), "not UTF-8"),
        (b"[minefield]\ndice = 5d6", "club.toml: line 2"),
        (b"", "is empty"),
        (b"format = 2", "Update Enfilade"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(client, saved, words):
    assert words in client.post("/api/house?name=club.toml", content=saved).json()["message"]


def test_a_club_can_have_hundreds_of_vehicles_but_not_more_than_a_link_holds(client):
    def fleet(count):
        draw = random.Random(1)
        lines = (
            f'"T{draw.getrandbits(64)}".arm.front = {draw.randint(1, 6)}' for _ in range(count)
        )
        return client.post("/api/house", content="\n".join(["[vehicles]", *lines])).json()

    assert "address" in fleet(500)
    assert "fit in a link" in fleet(2_500)["message"]


def test_every_part_of_the_rules_has_a_form_that_changes_nothing_untouched(client):
    for name in editor.parts():
        asked = {"part": name, "rules": "napnuts"}
        page = client.get("/rules", params=asked).text
        typed = re.findall(r'<input (?:id="\S+" )?name="(\w+\.[^"]+)" value="([^"]*)"', page)
        typed += re.findall(r'name="(\w+\.[^"]+)" value="([^"]*)" checked', page)
        again = client.get("/rules", params=asked | {k: html.unescape(v) for k, v in typed})
        assert typed
        assert (name, again.status_code, "None yet" in again.text) == (name, 200, True)


def test_typing_the_shipped_value_takes_a_change_away(client):
    changed = client.get("/rules?part=smoke&smoke.lands_on=5")
    assert rules_on(client, changed).settings.smoke.lands_on == 5
    assert "None yet" in client.get("/rules?part=smoke&set=smoke.lands_on=5&smoke.lands_on=3").text


def test_values_that_clash_are_refused_beside_the_one_that_was_changed(client):
    response = client.get("/rules?part=fire&fire.pin_hits=3&set=smoke.lands_on=5")
    assert re.search(r'id="error-fire.pin_hits" data-live>[^<]*must not fall', response.text)
    assert rules_on(client, response).settings.smoke.lands_on == 5


def test_a_new_entry_joins_its_catalogue_and_shows_its_odds(client):
    response = client.get("/rules?part=stands&entry=LMG+team&stands.lmg-team.dice=2.5d6")
    assert str(rules_on(client, response).settings.stands["LMG team"].dice) == "2.5d6"
    assert "LMG team, 2.5d6, hits on 5+" in response.text


def test_an_entry_that_looks_misspelt_is_pointed_out(client):
    address = client.post("/api/house", content="[vehicles.Tigre]\narm.front = 6").json()["address"]
    assert 'To change "Tiger"' in html.unescape(client.get(address).text)
