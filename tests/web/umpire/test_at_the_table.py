"""A short game on one phone, by touch."""

import pytest


@pytest.mark.edition
def test_a_game_with_no_map_from_set_up_to_its_report(new_page, expect):
    page = new_page(390, 720, touch=True)
    answer, private = page.locator(".answer"), page.locator("#private")

    def tap(*names):
        """By keyboard, since a finger this quick would be taken for a double tap."""
        for name in names:
            page.get_by_role("button", name=name, exact=name.isdigit()).last.press("Enter")

    page.goto("/umpire")
    page.fill("[name=spots]", "the gate")
    tap("Start the game")
    page.wait_for_url("**/umpire/*")
    tap("make your plot")
    page.keyboard.type("24682468")
    tap("1 Platoon")
    with page.expect_response("**/draft"):
        private.locator('[data-where="14"]').press("Enter")
    page.go_back()
    expect(private).to_be_empty()
    page.reload()
    tap("make your plot")
    page.keyboard.type("2468")
    tap("Mines", "the gate", "Seal the plot")
    expect(answer).to_contain_text("The attacker has the initiative")
    expect(private).to_be_empty()

    page.locator('[data-where="3"]').tap()
    tap("enters feature 3")
    expect(answer).to_contain_text("nothing hidden")
    tap("the gate", "crosses at the gate", "Rifle 1")
    for face in "5611":
        page.locator(f'[data-face="{face}"]').press("Enter")
    expect(answer).to_contain_text("suppressed")

    tap("Log")
    page.get_by_label("A note for the battle report").fill("Half a thought")
    page.reload()
    tap("Log")
    expect(page.get_by_label("A note for the battle report")).to_have_value("Half a thought")
    tap("Close", "Plot", "I have forgotten it")
    page.keyboard.type("13571357")
    expect(answer).to_contain_text("A new PIN has been asked for")
    tap("Plot")
    page.keyboard.type("2468")
    tap("1 Platoon Rifle 2 opens fire")
    expect(answer).to_contain_text("Revealed at feature 14")
    expect(private).to_be_empty()
    assert "2468" not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")

    tap("More", "British attacker concedes", "Accept it")
    with page.expect_download() as saved:
        page.get_by_role("link", name="Markdown").press("Enter")
    assert "The gate: mines, found." in saved.value.path().read_text(encoding="utf-8")
