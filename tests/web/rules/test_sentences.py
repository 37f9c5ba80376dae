"""The editor of situational rules, and the fields that such rules add to forms."""

import html
import re
from urllib.parse import urlencode

import pytest
from web.rules.test_editor import after, settings

from enfilade.crossfire.situational.vocabulary import EFFECTS, FACTS
from enfilade.web.rules.sentences import slots

OURS = "part=situational&entry=Ours"


def page_of(client, address):
    response = client.get(address)
    assert response.status_code == 200, response.text
    return html.unescape(response.text)


def fields_on(client, address):
    return set(re.findall(r'id="field-(\w+)"', page_of(client, address)))


def test_every_slot_can_be_added_and_taken_away(client):
    for slot in slots().keys() - {"procedure", "off"}:
        rules = after(client, f"{OURS}&start={slot}")
        assert f'id="drop-{slot}"' in page_of(client, f"/rules?{OURS}&{rules}")
        bare = after(client, f"{OURS}&slot={slot}", rules=rules)
        assert bare == after(client, f"{OURS}&slot=procedure&value=fire")
    assert after(client, f"{OURS}&start=off") == after(client, f"{OURS}&slot=off&value=true")


@pytest.mark.parametrize("fact", sorted(set(FACTS) - {"unseen"}))
def test_the_odds_move_for_a_rule_on_any_fact(client, fact):
    value = "&value=pinned" * fact.endswith("status") or "&value=crew" * (fact == "target")
    change = f"slot=when.{fact}{value}" if value else f"start=when.{fact}"
    rules = after(client, f"{OURS}&{change}", f"{OURS}&start=dice")
    assert "1 more for Ours" in page_of(client, f"/rules?{OURS}&{rules}")


@pytest.mark.parametrize("effect", sorted(set(EFFECTS) - {"ignore_armour"}))
def test_the_odds_move_for_any_effect(client, effect):
    rules = after(client, f"{OURS}&start={effect}")
    shown = page_of(client, f"/rules?{OURS}&{rules}").partition('id="effects"')[2]
    assert ("forbids this" if effect == "forbid" else "for Ours") in shown


def test_a_rule_that_is_moved_later_wins(client):
    theirs = "part=situational&entry=Theirs"
    rules = after(client, f"{OURS}&slot=need&value=3", f"{theirs}&slot=need&value=6")
    assert "for Theirs" in page_of(client, f"/odds/fire?dice=3&{rules}")
    assert "Order: 1 of your 2" in page_of(client, f"/rules?{OURS}&{rules}")
    moved = after(client, f"{OURS}&move=later", rules=rules)
    shown = page_of(client, f"/odds/fire?dice=3&{moved}")
    assert ("for Ours" in shown, "for Theirs" in shown) == (True, False)
    assert after(client, f"{OURS}&move=earlier", rules=moved) == rules


def test_a_fact_that_a_rule_uses_becomes_a_field(client):
    tag = urlencode({"slot": "when.actor_tag", "value": "<b>Guards"})
    rules = after(client, f"{OURS}&{tag}", f"{OURS}&start=when.within", f"{OURS}&start=dice")
    usual = fields_on(client, "/odds/fire?rules=standard")
    assert fields_on(client, f"/odds/fire?{rules}") - usual == {"actor_is", "range"}
    assert fields_on(client, f"/odds/rally?{rules}") == fields_on(client, "/odds/rally")
    assert "<b>Guards" not in client.get(f"/odds/fire?{rules}").text
    answer = client.get(f"/api/odds/fire?dice=3&actor_is=<b>guards&range=2&{rules}").json()
    assert answer["working"] == ["Firer, 3 dice, 1 more for Ours, hits on 5+"]


def test_a_comparison_asks_for_the_facts_that_the_other_side_uses(client):
    assert "target_in" not in fields_on(client, "/compare/fire?by=rifle&against=balagan")
    assert "target_in" in fields_on(client, "/compare/fire?by=rifle&against=lloyd")


def test_a_shipped_rule_is_changed_switched_off_and_restored(client):
    ambush = "part=situational&entry=ambush"
    rules = after(client, f"{ambush}&slot=dice&value=2", f"{ambush}&slot=off&value=true")
    rule = settings(client, rules).situational["ambush"]
    assert (rule.dice, rule.off, rule.when.ambush) == (2, True, True)
    assert after(client, f"{ambush}&remove=", rules=rules) == "rules=standard"
    refused = client.get(f"/api/house/edit?{ambush}&slot=when.ambush&rules=standard")
    assert "Switch this rule off" in refused.json()["message"]


@pytest.mark.edition
def test_a_rule_is_built_from_menus_on_a_phone(page, expect):
    page.goto("/rules?part=situational")
    page.fill("#new-entry", "stone walls")
    page.press("#new-entry", "Enter")
    page.wait_for_url(re.compile("entry=stone"))
    page.select_option("#add-when", "when.target_terrain")
    page.select_option("[id='slot-when.target_terrain-1']", "Building")
    expect(page.locator("#said")).to_contain_text("is in Building:")
    page.select_option("[id='slot-when.target_terrain-or']", "Bunker")
    expect(page.locator("#faults")).to_contain_text("changes nothing")
    expect(page.locator("#said")).to_contain_text("or Bunker")
    page.select_option("#add-then", "penalty_dice")
    expect(page.locator("#said")).to_have_text(
        "In direct fire, when the target is in Building or Bunker: 1 penalty die more."
    )
    expect(page.locator("#effects")).to_contain_text("1 penalty die more for stone walls")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.click("#effects h3 a")
    expect(page.locator("#input-target_in")).to_have_value("Building")
