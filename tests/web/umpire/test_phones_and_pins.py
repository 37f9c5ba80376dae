"""PINs, seats, repeated taps and backups."""

import html
import json
import re
import time
from pathlib import Path
from types import SimpleNamespace

import msgspec
import pytest
from umpire.tables import FORM, IDS
from web.umpire.phones import PIN, Buttons, Phone

from enfilade.umpire import entries as told
from enfilade.web.core.refusals import ForbiddenError, StorageError
from enfilade.web.games.hosting.saved import Saved
from enfilade.web.games.hosting.store import GameStore
from enfilade.web.umpire import api
from enfilade.web.umpire.kept import KeptGame
from enfilade.web.umpire.pins import PinLock

HMG = IDS["Guns HMG"]
UNLOCK = {"side": "defender", "pin": PIN}


@pytest.fixture
def shared(client):
    return Phone.start(client).seal()


@pytest.fixture
def pair(start_client, tmp_path):
    """The attacker's phone and the defender's."""
    with start_client(data=tmp_path) as one, start_client(data=tmp_path) as other:
        attacker = Phone.start(one, seat="attacker")
        yield attacker, attacker.invites(other).seal()


def test_a_plot_is_shown_and_fired_from_only_with_its_pin(shared):
    assert "Guns" not in shared.client.get(f"/umpire/{shared.key}").text
    assert "Guns" not in shared.get("/panels/stands").text
    assert shared.unlock("1111").status_code == 403
    assert [{"do": "BreakCover", "stand": HMG}] in Buttons(shared.unlock().text).entries
    for entry in (told.BreakCover(HMG), told.Mark(HMG, "lost"), told.Mark(999, "lost")):
        assert shared.enter(entry).json()["message"] == "no such stand is on the table."
    assert "Revealed at feature 22" in shared.enter(told.BreakCover(HMG), unlock=UNLOCK).text


def test_the_other_sides_pin_opens_nothing_of_this_one(shared):
    theirs = {"side": "attacker", "pin": "1111"}
    assert "Guns" not in shared.unlock(**theirs).text
    assert shared.enter(told.SealPlot("defender", told.Plot()), unlock=theirs).status_code == 403


def test_after_three_wrong_pins_even_the_right_one_must_wait_and_both_sides_are_told(shared):
    for guess in ("0000", "0001"):
        assert shared.unlock(guess).json()["message"].endswith("Try again.")
    guessed = shared.enter(told.BreakCover(HMG), unlock=UNLOCK | {"pin": "0002"})
    assert guessed.json()["message"].endswith("Try again in 30 seconds.")
    assert shared.unlock().json()["message"].startswith("too many wrong PINs")
    assert "3 wrong PINs have been tried on the defender’s plot." in shared.screen


def test_the_wait_doubles_up_to_a_quarter_of_an_hour():
    lock, now, waits = PinLock.of(PIN), 1000, []
    for _ in range(9):
        lock = lock.after("0000", now)
        waits.append(lock.until - now)
        now = lock.until
    assert waits == [0, 0, 30, 60, 120, 240, 480, 900, 900]
    with pytest.raises(ForbiddenError):
        lock.after(PIN, now - 1)
    assert lock.after(PIN, now).failures == 0


def let_two_minutes_pass(monkeypatch):
    later = time.time() + 121
    monkeypatch.setattr(api, "time", SimpleNamespace(time=lambda: later))


def test_a_forgotten_pin_is_replaced_in_sight_of_both_after_a_wait(shared, monkeypatch):
    def ask_for(pin):
        return shared.post("/new-pin", side="defender", pin=pin)

    assert "the old PIN cancels it" in ask_for("1357").text
    assert "does not work yet" in shared.unlock("1357").json()["message"]
    assert ask_for("0001").status_code == 403  # Or each would be a free guess at the old one.
    assert "the old PIN cancels it" in shared.enter(told.Enter("3")).text
    let_two_minutes_pass(monkeypatch)
    assert "Guns" in shared.unlock("1357").text
    assert "The defender’s PIN has been replaced." in shared.screen
    assert shared.unlock().status_code == 403


def test_the_old_pin_cancels_a_new_one_that_its_owner_did_not_ask_for():
    lock = PinLock.of(PIN).giving_way_to("1357", 1000).after(PIN, 1010)
    assert lock.after("1357", 5000).failures == 1


def test_no_pin_is_replaced_out_of_its_owners_sight(pair, start_client, monkeypatch):
    assert pair[0].post("/new-pin", side="defender", pin="1357").status_code == 403
    with start_client() as here, start_client() as there:
        Phone.start(here).seal().post("/new-pin", side="defender", pin="1357")
        [game] = here.get("/api/backup").json()["parts"]["umpire"]
        there.post("/api/backup/umpire", json=game)
        copy = Phone(there, there.get("/umpire").text.split('data-delete="')[1].split('"')[0])
        let_two_minutes_pass(monkeypatch)
        assert copy.unlock("1357").status_code == 403
        assert copy.post("/new-pin", side="defender", pin="1357").status_code == 403


def test_a_plot_that_is_not_yet_sealed_is_kept_behind_its_pin(client):
    phone, half = Phone.start(client), told.Plot({HMG: "22"}, ("the gate",))
    phone.unlock()
    before = phone.screen
    assert phone.post("/draft", **UNLOCK, plot=half).is_success
    assert phone.post("/draft", **UNLOCK, plot=told.Plot({HMG: "999"})).status_code == 400
    assert phone.post("/draft", side="defender", pin="1111", plot={}).status_code == 403
    assert phone.screen == before
    assert "the gate" not in client.get("/api/backup").text
    assert '"22"},"mines":["the gate"]' in html.unescape(phone.unlock().text)
    phone.seal(told.Plot({HMG: "7"}))
    assert '"7"}}' in html.unescape(phone.post("/plot", **UNLOCK, editing=True).text)


def test_an_observer_who_has_been_heard_calls_fire_with_no_pin_and_stays_hidden(shared):
    barrage = told.CallBarrage(IDS["Guns FO"])
    shared.enter(told.EndInitiative())
    assert shared.enter(barrage).status_code == 400
    shared.enter(barrage, told.EndInitiative("No time passes"), told.EndInitiative(), unlock=UNLOCK)
    assert "Left: 10 missions" in shared.enter(barrage).text
    assert shared.enter(told.Shoot((barrage.stand,), 1)).status_code == 400
    shared.enter(told.EndInitiative("No time passes"))
    assert shared.enter(told.CallBarrage(IDS["Help FO"], barrage.stand)).status_code == 400
    assert "Revealed" not in shared.get("/panels/log").text


def test_a_repeated_tap_is_entered_once_and_a_stale_one_not_at_all(shared):
    tap = {"revision": shared.revision, "token": "first"}
    replies = [shared.enter(told.EndInitiative(), **tap) for _ in range(2)]
    assert replies[0].text == replies[1].text == shared.screen
    assert shared.enter(told.EndInitiative(), **tap | {"token": "second"}).status_code == 409
    assert shared.post("/undo", revision=tap["revision"]).status_code == 409
    assert shared.screen == replies[0].text


def test_a_roll_whose_reply_was_lost_is_answered_again(shared):
    shared.enter(told.EndInitiative())
    shared.enter(told.EndInitiative())
    tap = {"roll": True, "revision": shared.revision, "token": "first"}
    replies = [shared.enter(**tap) for _ in range(2)]
    assert replies[0].text == replies[1].text == shared.screen
    assert shared.enter(roll=True, token="second").status_code == 409


@pytest.mark.parametrize("where", ["the gate", "3"])
def test_no_question_is_answered_by_a_refusal_that_the_log_does_not_show(shared, where):
    shared.enter(told.Enter(where, holding=True), told.EndInitiative(), told.CallThrow("Nonsense"))
    log = shared.get("/panels/log").text
    assert re.search(f"The attacker (enters feature|crosses at) {where}", log)
    assert "Not entered" in log


def test_an_entry_that_cannot_be_stored_is_not_answered(shared, monkeypatch):
    def full(*_):
        raise StorageError("the disk is full.")

    before = shared.screen
    monkeypatch.setattr(GameStore, "replace", full)
    refused = shared.enter(told.Enter("14"))
    assert (refused.status_code, "Blue" in refused.text, shared.screen) == (503, False, before)


def test_real_dice_are_tapped_in_one_by_one(shared):
    shared.enter(told.Enter("9", IDS["Red Rifle 1"]))
    assert "data-whole" not in shared.get("/tray?faces=5,6,1").text
    assert "faces&#34;:[5,6,1,2]" in shared.get("/tray?faces=5,6,1,2,4").text
    assert "The mines attack" in shared.enter(roll=True).text


def test_each_of_two_phones_speaks_for_its_own_side(pair):
    attacker, defender = pair
    assert attacker.unlock().status_code == 403
    assert defender.enter(told.Enter("3")).status_code == 403
    assert attacker.enter(told.GiveUp("defender")).status_code == 403
    assert attacker.post("/invite").status_code == 403
    seen = defender.revision
    attacker.enter(told.Enter("14"))
    assert "Revealed at feature 14" in defender.get(f"?revision={seen}").text


def test_the_winner_cannot_open_the_losers_plot(pair):
    attacker, defender = pair
    defender.enter(told.GiveUp("defender"))
    assert attacker.enter(told.OpenPlots()).status_code == 403
    defender.enter(told.OpenPlots())
    assert "digest" not in attacker.client.get("/api/backup").text
    assert "Feature 22: Guns HMG (never revealed)." in attacker.get("/report.md").text
    assert "attachment" in attacker.get("/report.html").headers["content-disposition"]


def test_to_delete_a_game_on_two_phones_is_to_concede_it(pair):
    attacker, defender = pair
    assert attacker.client.get("/api/backup").json()["withheld"] == 1
    attacker.client.delete(attacker.base)
    assert attacker.get().status_code == 404
    assert "the attacker conceded" in defender.screen


def test_a_game_on_two_phones_can_be_deleted_before_the_plots_are_sealed(start_client, tmp_path):
    with start_client(data=tmp_path) as one, start_client(data=tmp_path) as other:
        attacker = Phone.start(one, seat="attacker")
        defender = attacker.invites(other)
        assert one.delete(attacker.base).is_success
        assert "the attacker conceded" in defender.screen
        assert "conceded" in defender.get("/report.md").text


def test_the_loser_can_still_take_back_a_verdict_once_the_winner_has_left(pair):
    attacker, defender = pair
    defender.enter(told.GiveUp("defender"))
    attacker.client.delete(attacker.base)
    assert "has the initiative</small>" in defender.post("/undo", revision=defender.revision).text


def test_a_backup_opens_though_its_log_names_a_spot_that_was_taken_back(start_client):
    with start_client() as here, start_client() as there:
        phone = Phone.start(here).seal()
        phone.enter(told.NameSpot("the well"))
        phone.enter(told.Enter("the well"))
        for _ in range(2):
            phone.post("/undo", revision=phone.revision)
        [game] = here.get("/api/backup").json()["parts"]["umpire"]
        assert there.post("/api/backup/umpire", json=game).json() == {"new": True}


def test_a_backup_hides_the_plot_and_its_copy_needs_the_pin(start_client):
    with start_client() as here, start_client() as there:
        Phone.start(here).seal().enter(told.Enter("14"))
        backup = here.get("/api/backup")
        assert "the gate" not in backup.text
        [game] = backup.json()["parts"]["umpire"]
        restored = [
            each.post("/api/backup/umpire", json=game).json() for each in (here, there, there)
        ]
        assert [each["new"] for each in restored] == [False, True, False]
        copy = Phone(there, there.get("/umpire").text.split('data-delete="')[1].split('"')[0])
        assert copy.enter(told.Enter("15")).status_code == 403
        copy.unlock()
        assert "Blue Rifle 2" in copy.enter(told.Enter("15")).text
        assert "restored from a backup" in copy.get("/panels/log").text
        damaged = game | {"record": game["record"][:-900]}
        assert there.post("/api/backup/umpire", json=damaged).status_code == 400


def raid(wins_by):
    text = (Path(__file__).parents[2] / "game" / "night-raid.toml").read_text(encoding="utf-8")
    return text.replace('wins_by.holding.features = ["Farm"]', f"wins_by = {wins_by}")


@pytest.mark.parametrize("drawn", ["true", "false"])
def test_a_secret_objective_is_its_sides_alone_and_wins_the_game(client, drawn):
    options = '["Farm", "Orchard"]'
    text = raid(f"{{ secret_objective = {{ options = {options}, drawn = {drawn} }} }}")
    phone, unlock = (
        Phone.start(client, scenario="raid", text=text),
        {"side": "attacker", "pin": PIN},
    )
    phone.seal(told.Plot())
    assert "drawn" not in client.get("/api/backup").text
    offered = phone.unlock(side="attacker").text.count('name="objective"')
    assert offered == (1 if drawn == "true" else 2)
    phone.enter(told.SealPlot("attacker", told.Plot(objective=1)), unlock=unlock)
    own = re.search(r"secret objective:</b> Holding \w+ \((\d)", phone.unlock(side="attacker").text)
    assert "The attacker’s reinforcement" in phone.screen
    phone.enter(told.CallThrow("Not yet"), told.Enter(own[1], holding=True), told.EndInitiative())
    assert "The attacker wins" in phone.enter(told.EndInitiative("No time passes")).text


def test_an_objective_that_was_stored_unscrambled_stays_drawn(client):
    Phone.start(client)
    game = client.get("/api/backup").json()["parts"]["umpire"][-1]
    record = json.loads(game["record"]) | {"drawn": {"attacker": 1}}
    del record["secrets"]
    kept = KeptGame.resume(msgspec.convert(game | {"record": json.dumps(record)}, Saved))
    assert KeptGame.resume(kept.saved).drawn == {"attacker": 1}


def test_shells_find_hidden_stands_without_telling_of_those_that_live(client):
    phone = Phone.start(client, scenario="raid", text=raid("{ killing = 5 }"))
    phone.seal(told.Plot({201: "1", 202: "1", 203: "1"}))
    phone.enter(told.CallThrow("It arrives"), told.EndInitiative())
    assert "Shelling from" in phone.enter(told.EndInitiative("The clock moves")).text
    assert "data-whole" in phone.get("/tray?faces=4").text
    assert 'data-sides="10"' in phone.get("/tray?faces=5").text
    told_both = phone.enter(told.CallThrow("On 1")).text
    assert "Shells fall on West Wood (1)" in told_both
    assert not re.search("Pinned|Suppressed", told_both + phone.get("/panels/stands").text)


def test_the_short_form_goes_on_as_a_scenarios_text(client):
    text = client.post("/api/umpire/draft", json={"mapless": FORM}).json()["text"]
    phone = Phone.start(client, scenario="built", text=text, mapped=False).seal()
    assert "The attacker enters feature 14: contact." in phone.enter(told.Enter("14")).text


def test_a_scenarios_map_is_the_keypad_and_shows_no_mines(client):
    phone = Phone.start(client, scenario="the-gap")
    assert "MINES" in phone.unlock().text
    phone.seal(told.Plot(mines=("E4",)))
    assert "MINES" not in phone.screen + client.get(f"/umpire/{phone.key}/map.svg").text
    assert "location?where=E4" in Buttons(phone.screen).panels
    assert phone.enter(told.Enter("E4")).text.count(">MINES<") == 1


def test_mines_that_are_found_do_not_show_the_section_beside_them(client):
    # The first reaches into square B2, which the second lies wholly within.
    fields = "[{ at = [5, 8], size = [5, 1] }, { at = [10, 7], size = [3, 1] }]"
    text = raid("{ killing = 3 }").replace("bunkers = 1", f"minefields = {fields}")
    phone = Phone.start(client, scenario="raid", text=text).seal(told.Plot(mines=("A2", "B2")))
    phone.enter(told.CallThrow("Not yet"))
    assert phone.enter(told.Enter("A2")).text.count(">MINES<") == 1


@pytest.mark.parametrize(
    ("choice", "attacked"), [(0, None), (1, False), (2, True)], ids=["on", "group", "new move"]
)
def test_entering_while_a_stand_is_in_mines_says_whose_move_it_is(client, choice, attacked):
    phone = Phone.start(client).seal(told.Plot(mines=("9",)))
    phone.enter(told.Enter("9", 3), told.CallThrow("No effect"))
    phone.enter(*Buttons(phone.get("/panels/location?where=3").text).entries[choice])
    leaving = phone.enter(told.MoveInMines(3, "9"))
    assert attacked == ("Mines attack" in leaving.text if leaving.is_success else None)


def test_a_side_is_reminded_of_its_stands_in_mines_as_its_initiative_begins(client):
    phone = Phone.start(client).seal(told.Plot(mines=("9",)))
    phone.enter(told.Enter("9", 3), told.CallThrow("No effect"))
    assert "if it moves" not in phone.enter(told.EndInitiative()).text
    assert "if it moves" in phone.enter(told.EndInitiative("No time passes")).text
    phone.enter(told.Enter("9", 4), told.CallThrow("No effect"))
    phone.enter(told.EndInitiative())
    assert "if they move" in phone.enter(told.EndInitiative("No time passes")).text


@pytest.mark.parametrize(
    ("stands", "where", "refusal"),
    [
        (2, "2", ""),
        (4, "2", "holds 2 squads or weapons, not 3"),
        (2, "4", "outside the set-up zone"),
    ],
)
def test_a_plot_must_fit_the_map_and_its_draft_says_so_at_once(client, stands, where, refusal):
    phone = Phone.start(client, scenario="raid", text=raid("{ killing = 5 }"))
    plot = told.Plot(dict.fromkeys(range(200, 200 + stands), where))
    drafted = phone.post("/draft", **UNLOCK, plot=plot)
    sealed = phone.enter(told.SealPlot("defender", plot), unlock=UNLOCK)
    assert sealed.is_success == drafted.is_success == (not refusal)
    assert refusal in drafted.text
    assert refusal in sealed.text
