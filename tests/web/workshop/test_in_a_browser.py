"""What only a browser shows: that work is saved, undone, shared, and safe in two tabs."""

from pathlib import Path

import pytest

HAND_WRITTEN = Path(__file__).parents[2] / "scenario/hand-written.toml"


def tab(page, name):
    page.get_by_role("tab", name=name).click()


@pytest.mark.edition
def test_from_a_blank_table_to_a_game(new_page, expect):
    page = new_page(390, 720, touch=True)
    page.goto("/workshop")
    page.get_by_role("link", name="Start with a blank table").tap()
    tab(page, "Story")
    page.get_by_label("Title").fill("Dawn patrol")
    expect(page.get_by_role("heading", level=1)).to_have_text("Dawn patrol")
    tab(page, "Forces")
    page.get_by_label("Add a platoon").first.select_option(label="Sherman")
    page.locator("#forces summary").filter(has_text="Vehicles").tap()
    page.get_by_label("How many Sherman", exact=True).fill("many")
    page.locator("#forces summary").filter(has_text="Vehicles").tap()
    tab(page, "Finish")
    page.get_by_role("button", name="Attacker, Vehicles").tap()
    expect(page.get_by_label("How many Sherman", exact=True)).to_be_focused()
    page.get_by_label("How many Sherman", exact=True).fill("2")
    expect(page.locator("#forces summary").filter(has_text="Vehicles")).to_contain_text("2 Sherman")
    tab(page, "Victory")
    page.get_by_label("Add a way to win").first.select_option(label="holding features")
    expect(page.locator("#victory .error")).to_have_text("Name what must be held.")
    page.reload()  # The history is stored too.
    page.get_by_role("button", name="Undo").tap()
    expect(page.locator("#victory .condition")).to_have_count(0)
    page.get_by_label("Add a way to win").first.select_option(label="killing enemy stands")
    expect(page.locator(".wording")).to_contain_text("The attacker wins by killing 4 enemy stands.")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    tab(page, "Finish")
    expect(page.locator("#check")).to_contain_text("No mistakes")
    with page.expect_popup() as opened:
        page.get_by_role("button", name="Attacker’s brief").tap()
    expect(opened.value.locator("body")).to_contain_text("Sherman")
    opened.value.close()
    page.get_by_role("button", name="As attacker").click()
    expect(page).to_have_title("Dawn patrol · Enfilade")
    page.wait_for_url("**/play/*")


def test_two_tabs_a_link_and_a_backup_lose_nothing(new_screen, expect, tmp_path):
    one = new_screen(1000, 800)
    one.goto("/workshop")
    one.get_by_label("Open a file").set_input_files(HAND_WRITTEN)
    tab(one, "Story")
    two = one.context.new_page()
    two.goto(one.url)
    tab(two, "Story")
    one.get_by_label("Orders").first.fill("Take the mill.")
    one.get_by_label("Orders").first.blur()  # As going to another tab does.
    two.get_by_label("Orders").last.fill("Hold the mill.")
    expect(one.get_by_label("Orders").last).to_have_value("Hold the mill.")
    expect(two.get_by_label("Orders").first).to_have_value("Take the mill.")
    tab(one, "Finish")
    one.get_by_role("button", name="Copy a link").click()
    expect(one.locator("#link")).to_be_visible()
    link, text = (one.locator(each).input_value() for each in ("#link", "#source-text"))
    assert [line for line in text.splitlines() if "briefing" not in line] == HAND_WRITTEN.read_text(
        "utf-8"
    ).splitlines()
    two.goto("/workshop")
    two.get_by_role("button", name="Delete: The Mill").click()
    two.goto("/backup")
    with two.expect_download() as download:
        two.locator("#back-up").click()
    download.value.save_as(backup := tmp_path / "backup.json")

    other = new_screen(1000, 800)
    other.goto("/backup")
    other.locator("#restore").set_input_files(backup)
    expect(other.locator("#outcome")).to_have_text("Restored 1 scenario.")
    other.goto("/workshop")
    other.get_by_text("Deleted").click()
    other.get_by_role("button", name="Bring back: The Mill").click()
    other.goto(link)
    expect(other.locator("#source-text")).to_have_value(text)
    other.goto("/playtest")
    expect(other.locator("optgroup[label='Your scenarios'] option")).to_have_text(["The Mill"])
