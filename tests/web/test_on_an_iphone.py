"""Where Safari on a phone differs from Chromium, which is made to imitate it here."""

import re

import pytest

_COME_BACK = "dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))"
NOTCH = 47


def start_game(page):
    page.goto("/play")
    page.get_by_role("button", name="Start the game").click()
    page.wait_for_selector("[data-phase=set-up] #go")


def test_remembered_rules_join_a_question_in_safari_16(page, expect):
    page.add_init_script("delete URLSearchParams.prototype.size")
    page.goto("/play")
    page.locator(".chips").get_by_role("link", name="Napnuts").click()
    page.wait_for_url(re.compile("napnuts"))
    page.goto("/odds/fire?dice=4", wait_until="commit")
    expect(page.locator("#reply")).to_contain_text("standard + napnuts")
    expect(page.locator("#reply")).to_contain_text("11.1%")


def test_a_page_kept_for_the_back_button_is_loaded_afresh(page):
    start_game(page)
    for address in (page.url, "/play", "/odds/fire", "/rules"):
        page.goto(address)
        with page.expect_event("load"):
            page.evaluate(_COME_BACK)


@pytest.mark.parametrize("address", ["/rules", "/odds/breach", "/play", "/playtest"])
def test_no_file_picker_asks_for_toml_which_an_iphone_would_grey_out(client, address):
    pickers = re.findall(r'<input[^>]*type="file"[^>]*>', client.get(address).text)
    assert pickers
    assert not [picker for picker in pickers if "toml" in picker]


def test_a_pivot_has_no_route_which_safari_would_draw_as_a_disc(page, expect):
    start_game(page)
    page.click("#go")
    page.get_by_role("tab", name="Forces").click()
    page.locator(".roster .name", has_text="HMG").click()
    page.get_by_role("button", name="Pivot").click()
    page.locator("#table").click(position={"x": 60, "y": 150})
    expect(page.locator("#over .ghost")).to_be_attached()
    expect(page.locator("#under .route-edge")).to_have_count(0)


def test_the_table_keeps_clear_of_the_notch(new_page):
    page = new_page(844, 390)
    insets = {"left": NOTCH, "right": NOTCH, "bottom": NOTCH}
    page.context.new_cdp_session(page).send(
        "Emulation.setSafeAreaInsetsOverride", {"insets": insets}
    )
    start_game(page)
    box = page.locator("main").bounding_box()
    edges = box["x"], box["x"] + box["width"], box["y"] + box["height"]
    assert edges == (NOTCH, 844 - NOTCH, 390 - NOTCH)
