"""Bringing on stands that start off the table."""

import math

import pytest
from web.games.tables import Table

RAID = """
[table]
width = 24
depth = 24

[terrain]
woods = { at = [6, 20], size = [6, 5] }

[clock]
start = "06:00"
end = "12:00"

[attacker]
nation = "British"
edge = "south"
zone = { depth = 8 }
off_table = true
platoons = [{ name = "Raiders", stands = "PC, 4 rifle, HMG" }]

[defender]
nation = "German"
edge = "north"
zone = { depth = 4 }
platoons = [{ name = "Staff", stands = "CC" }]
"""


@pytest.mark.edition
def test_one_tap_brings_on_a_whole_platoon_round_that_point(new_page, expect):
    phone = new_page(390, 720, touch=True)
    phone.goto("/play")
    file = {"name": "raid.toml", "mimeType": "text/plain", "buffer": RAID.encode()}
    with phone.expect_file_chooser() as chooser:
        phone.check("[name=scenario][value=file]")
    chooser.value.set_files(file)
    expect(phone.locator("#new-game")).to_contain_text("raid.toml")
    table = Table(phone)
    table.press("Start the game")
    if table.phase() == "set-up":
        table.commit()
    table.press("Bring on Raiders")
    table.touch(table.pixel(6, 20))
    expect(table.orders).to_contain_text("Tap one of your stands")
    counters = phone.locator("[data-stand] .base")
    expect(counters).to_have_count(7)
    boxes = [each.bounding_box() for each in counters.all()]
    centres = [(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2) for box in boxes]
    goal, beyond_the_woods = table.pixel(6, 20), table.pixel(9, 20)
    assert sum(math.dist(goal, each) < math.dist(goal, beyond_the_woods) for each in centres) == 6
