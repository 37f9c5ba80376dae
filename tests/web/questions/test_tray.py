"""The dice tray and the forms above it, under a thumb and over a bad link."""

import re

import pytest
from web.hands import Held, choose_rules, double_touch, spot, touch


@pytest.fixture
def page(new_page):
    return new_page(touch=True)


def in_view(page):
    page.locator("#tray").evaluate("tray => tray.scrollIntoView({ block: 'start' })")


def key(page, face):
    return spot(page.locator(f"#key-{face}"), off=(9, 9))


def faces(page):
    dice = page.locator(".handfuls .die:not(.blank)")
    return dice.evaluate_all("dice => dice.map((die) => parseInt(die.getAttribute('aria-label')))")


@pytest.mark.parametrize("question", ["fire?by=4+rifle", "anti-tank?rules=napnuts"])
def test_the_keys_stay_where_they_are_to_the_end_of_a_throw(phone, expect, question):
    phone.goto(f"/odds/{question}")
    in_view(phone)
    two, controls = key(phone, 2), phone.locator("#tray button")
    places = "buttons => buttons.map((each) => Math.round(each.getBoundingClientRect().top))"
    before = controls.evaluate_all(places)
    for count in range(1, 5):
        touch(phone, two)
        expect(phone).to_have_url(re.compile(f"faces={'%2C'.join('2' * count)}&"))
        assert controls.evaluate_all(places) == before
    assert faces(phone) == [2] * 4


def test_the_keys_stay_put_at_the_foot_of_the_page_when_the_log_shrinks(page, expect):
    page.goto("/odds/smoke")
    page.click("#key-6")
    expect(page.locator(".log li")).to_have_count(1)
    page.evaluate("scrollTo(0, 1e6)")
    before = key(page, 1)
    touch(page, spot(page.locator("#untap")))
    expect(page.locator("#log")).to_be_hidden()
    assert key(page, 1) == pytest.approx(before, abs=1)


def test_keys_answer_at_once_and_queue_whatever_becomes_of_the_replies(page, expect):
    page.goto("/odds/fire?by=rifle")
    in_view(page)
    with Held(page) as calls:
        double_touch(page, key(page, 5))
        touch(page, key(page, 1), key(page, 6))
        assert faces(page) == [5, 5, 1, 6]
        calls.wait_for(4)
        calls.deliver(3, 0, 2)
    expect(page.locator(".verdict")).to_contain_text("Suppressed")
    assert faces(page) == [5, 5, 1]
    expect(page.locator(".log li")).to_have_text([re.compile("Real dice: 5 5 1")])


@pytest.mark.parametrize("fate", ["late", "dropped", "both dropped"])
def test_a_roll_is_on_the_form_as_it_is_shown(page, expect, fate):
    page.goto("/odds/fire?by=rifle")
    with Held(page) as calls:
        page.get_by_role("switch", name="in cover").tap()
        calls.wait_for(1)
        if fate != "late":
            calls.drop(0)
        touch(page, spot(page.locator("#dock-roll")))
        if fate == "both dropped":
            calls.drop(1)
    expect(page.locator(".log li")).to_contain_text("The target is in cover.")
    assert len(faces(page)) == 2
    expect(page.locator("#offline")).to_be_hidden()


def test_a_ruling_goes_as_soon_as_its_form_changes(page, expect):
    page.goto("/odds/fire?by=rifle&faces=5,6,1")
    with Held(page):
        page.get_by_role("switch", name="in cover").tap()
        expect(page.locator(".verdict strong")).to_be_hidden()
    expect(page.locator(".die.blank")).to_have_count(2)


@pytest.mark.edition
def test_the_log_has_one_line_a_roll_with_who_fired_and_whose_dice(page, expect):
    page.goto("/odds/anti-tank?weapon=PIAT&target=Tiger&facing=side")
    for button in ("key-1", "key-1"):
        page.click(f"#{button}")
    expect(page.locator(".log li")).to_contain_text("No effect")
    page.reload()
    for button in ("untap", "untap", "key-6", "key-6"):
        page.click(f"#{button}")
    expect(page.locator(".log li")).to_have_text(
        [re.compile("Fired by: PIAT. Target: Tiger. Facing: Side.Real dice: 6 6 Destroyed")]
    )
    double_touch(page, spot(page.locator("#dock-roll")))
    expect(page.locator(".log li").first).to_contain_text("Rolled here")
    rolled = faces(page)
    page.reload()
    assert faces(page) == rolled
    expect(page.locator(".log li")).to_have_count(2)


def test_the_log_follows_a_roll_in_another_tab(page, expect):
    page.goto("/odds/smoke")
    (other := page.context.new_page()).goto("/odds/smoke")
    other.click("#key-6")
    expect(page.locator(".log li")).to_contain_text("Real dice: 6")


def test_a_procedure_with_no_form_or_ten_sided_dice_is_rolled_too(page, expect):
    for question, face in (("smoke", 6), ("clear-mines", 10)):
        page.goto(f"/odds/{question}")
        page.click(f"#key-{face}")
        expect(page.locator(".log li").first).to_contain_text(f"Real dice: {face}")


def test_the_last_releases_log_still_shows(page, expect):
    line = {"title": "Rally", "verdict": "Rallies.", "faces": "6", "time": 0, "address": "/"}
    page.goto("/")
    page.evaluate("line => localStorage.setItem('enfilade.log', JSON.stringify([line]))", line)
    page.goto("/odds/fire")
    expect(page.locator(".log li")).to_contain_text("Rally 6 Rallies.")


def test_a_question_outlives_a_change_of_rules_and_its_tab_until_it_is_cleared(page, expect):
    page.goto("/compare/fire")
    page.get_by_role("checkbox", name="Napnuts").check()
    page.get_by_role("button", name="Add to Fired by").click()
    page.get_by_label("Fired by: kind").last.select_option("HMG")
    choose_rules(page, "Balagan")
    expect(page.locator(".menu summary")).to_contain_text("Balagan")
    tab = page.context.new_page()
    page.close()
    tab.goto("/compare/fire")
    expect(tab.get_by_label("Fired by: kind").last).to_have_value("HMG")
    expect(tab.get_by_role("checkbox", name="Napnuts")).to_be_checked()
    tab.get_by_role("link", name="Clear the form").click()
    expect(tab.get_by_label("Fired by: kind")).to_have_count(1)
    tab.goto("/compare/fire")
    expect(tab.get_by_label("Fired by: kind")).to_have_count(1)


def test_a_setting_is_varied_by_a_chip_and_over_values_of_ones_own(page, expect):
    page.goto("/compare/minefield")
    rows = page.locator("#reply tbody th")
    page.get_by_label("Values to try").fill("2, 8")
    expect(rows).to_have_text(["2", "8"])
    page.reload()
    expect(page.get_by_label("Values to try")).to_have_value("2, 8")
    page.get_by_role("button", name="Minefield reading").click()
    expect(rows).to_have_text(["in-through-out", "once"])


def test_back_to_a_form_with_nothing_given_is_not_undone_by_its_draft(page, expect):
    page.goto("/odds/rally")
    page.get_by_role("radio", name="Veteran").check()
    expect(page).to_have_url(re.compile("veteran"))
    page.go_back()
    expect(page.get_by_role("radio", name="Regular")).to_be_checked()


@pytest.mark.edition
def test_an_answer_is_saved_without_leaving_its_page(page):
    page.goto("/odds/smoke")
    with page.expect_download() as download:
        page.get_by_role("link", name="JSON", exact=True).click()
    assert (download.value.suggested_filename, "/odds/smoke" in page.url) == ("smoke.json", True)
