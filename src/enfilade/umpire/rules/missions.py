"""Fire missions: barrage and smoke."""

from enfilade.crossfire import indirect
from enfilade.crossfire.hidden import shown_by_calling
from enfilade.crossfire.indirect import Artillery
from enfilade.crossfire.one_die import Tried
from enfilade.crossfire.rally import why_suppressed
from enfilade.crossfire.terms import Result
from enfilade.game.events import Rolls
from enfilade.inputs.errors import forbid
from enfilade.inputs.words import number_of
from enfilade.scenario.events_wording import missions_in_words
from enfilade.scenario.model import OTHER
from enfilade.umpire.entries import CallBarrage, CallSmoke, SetMissions
from enfilade.umpire.notebook import LaidSmoke
from enfilade.umpire.rules import reveals
from enfilade.umpire.throws import ReadyThrow, effect_on, either_label
from enfilade.umpire.umpiring import Umpiring


def why_no_call(umpiring: Umpiring, stand_id: int, smoke: bool) -> str | None:
    """Whether a hidden observer is suppressed is a secret, so that is left to his owner."""
    profile, note = umpiring.profile(stand_id), umpiring.note(stand_id)
    acted = stand_id in umpiring.notebook.called
    seen = stand_id not in umpiring.hiding(profile.seat)
    return (
        indirect.why_no_mission(profile.name, profile.artillery, note.missions, acted)
        or indirect.why_none_left(profile.name, smoke, note.missions, note.smoke_left)
        or (why_suppressed(note.status, profile.name) if seen else None)
    )


def _weapon_of(umpiring: Umpiring, stand_id: int, smoke: bool = False) -> Artillery:
    """That of a stand which may call fire now."""
    profile = umpiring.present(stand_id, umpiring.notebook.phasing)
    forbid(why_no_call(umpiring, stand_id, smoke))
    assert profile.artillery
    return profile.artillery


def _call(umpiring: Umpiring, stand_id: int, smoke: bool = False) -> None:
    note, what = umpiring.note(stand_id), "smoke" if smoke else "a barrage"
    left, smoke_left = note.missions - 1, note.smoke_left and note.smoke_left - smoke
    umpiring.halt_in_mines()
    umpiring.put(stand_id, missions=left, smoke_left=smoke_left, heard=True)
    umpiring.notebook.called += (stand_id,)
    text = f"{umpiring.name(stand_id)} calls {what}. Left: {missions_in_words(left, smoke_left)}."
    umpiring.say("mission", text, stand=stand_id)
    if shown_by_calling(umpiring.rules.hidden, umpiring.profile(stand_id).kind):
        reveals.give_away(umpiring, stand_id)


def count_barrage(umpiring: Umpiring, entry: CallBarrage) -> None:
    _weapon_of(umpiring, entry.stand)
    _call(umpiring, entry.stand)


def barrage(umpiring: Umpiring, entry: CallBarrage) -> ReadyThrow[Result]:
    weapon, rules = _weapon_of(umpiring, entry.stand), umpiring.rules
    assert entry.target is not None
    target = umpiring.present(entry.target, OTHER[umpiring.notebook.phasing])
    forbid(indirect.why_unshelled(target.name, target.vehicle is not None))
    name, before = umpiring.name(target.id), umpiring.note(target.id).status
    shelling = indirect.aim(
        rules.barrage,
        rules.fire,
        weapon,
        cover=entry.shelter == "cover",
        bunker=entry.shelter == "bunker",
        target=before,
        changes=umpiring.changes("barrage", entry.stand, target.id, cover=entry.shelter != "open"),
    )

    def label(result: Result) -> str:
        return effect_on(before, result.status)

    def then(result: Result, rolls: Rolls) -> None:
        _call(umpiring, entry.stand)
        text = f"it falls on {name}: {label(result).lower()}."
        details = {"status": result.status, "rolls": rolls, "working": shelling.working}
        umpiring.say("fire", text, stand=target.id, result=label(result), **details)
        umpiring.suffer(target.id, result.status, "a barrage")
        umpiring.risked(result.initiative)

    return ReadyThrow(f"Barrage on {name}", shelling.working, shelling.roll, label, then)


def smoke(umpiring: Umpiring, entry: CallSmoke) -> ReadyThrow[Tried]:
    forbid(indirect.why_no_smoke(_weapon_of(umpiring, entry.stand, smoke=True)))
    at = f" at {umpiring.location(entry.where).name}" if entry.where is not None else ""
    attempt = indirect.smoke(umpiring.rules.smoke, umpiring.changes("smoke", entry.stand))
    label = either_label("Lands", "Fails")

    def then(tried: Tried, rolls: Rolls) -> None:
        _call(umpiring, entry.stand, smoke=True)
        text = f"the smoke {label(tried).lower()}{at}."
        umpiring.say("mission", text, where=entry.where, rolls=rolls, working=attempt.working)
        if tried.success:
            umpiring.notebook.smoke += (LaidSmoke(umpiring.notebook.phasing, entry.where),)
        umpiring.risked(tried.initiative)

    title = f"Smoke from {umpiring.name(entry.stand)}"
    return ReadyThrow(title, attempt.working, attempt.roll, label, then)


def set_missions(umpiring: Umpiring, entry: SetMissions) -> None:
    profile, before = umpiring.profile(entry.stand), umpiring.note(entry.stand).missions
    forbid(indirect.why_no_mission(profile.name, profile.artillery, 1, acted=False))
    smoke_left = umpiring.note(entry.stand).smoke_left
    umpiring.put(
        entry.stand, missions=entry.left, smoke_left=smoke_left and min(smoke_left, entry.left)
    )
    text = f"{umpiring.name(entry.stand)} has {number_of(entry.left, 'mission')}, not {before}."
    umpiring.say("correction", text, stand=entry.stand)
