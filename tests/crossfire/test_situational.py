"""Situational rules, against odds that were worked out by hand."""

import re
from fractions import Fraction
from importlib.resources import files

import pytest
from support import chances, refusal, reply, text

from enfilade import Fire, Rally, load_rules, odds
from enfilade.crossfire.situational.vocabulary import EFFECTS, FACTS
from enfilade.game import Game
from enfilade.game.rules.circumstances import in_general
from enfilade.inputs.errors import InputError
from enfilade.rulebook import RuleText
from enfilade.rulesets.warnings import warnings_of
from enfilade.scenario import load_scenario
from enfilade.scenario.special import rules_for, special_rules


def rule(procedure, body, name="ours"):
    return f"--set 'situational.{name}={{ procedure = \"{procedure}\", {body} }}'"


def told(line):
    return " ".join(reply(line)["working"])


# A die hits one time in three, a half die one in six, and a die thrown twice five in nine.
WORKED = [
    ("fire --dice 4", "base_dice = 1", "pin", Fraction(1, 3)),
    ("fire --dice 2", "dice = -1", "pin", Fraction(1, 3)),
    ("fire --dice 1", "half_dice = 1", "suppress", Fraction(1, 18)),
    ("fire --dice 1", "half_dice = -1", "pin", Fraction(1, 6)),
    ("fire --dice 1", "penalty_dice = 1", "pin", Fraction(1, 9)),
    ("fire --dice 1", "need = 3", "pin", Fraction(2, 3)),
    ("fire --dice 1 --bunker", "dice = 1, modifier = 1", "pin", Fraction(1, 3)),
    ("fire --dice 1", 'reroll = "failures"', "pin", Fraction(5, 9)),
    ("fire --dice 1.5", 'reroll = "successes"', "suppress", Fraction(1, 9) * Fraction(1, 36)),
    ("fire --dice 1", "shift = 1", "suppress", Fraction(1, 3)),
    ("fire --dice 1", "shift = 1", "none", Fraction(2, 3)),
    ("fire --dice 2", 'at_least = "pin"', "pin", Fraction(8, 9)),
    ("fire --dice 3", 'at_most = "suppress"', "suppress", Fraction(7, 27)),
    ("fire --dice 1 --bunker", "ignore_cover = true", "pin", Fraction(1, 3)),
    ("barrage --dice 1 --cover", "ignore_cover = true", "pin", Fraction(1, 3)),
    ("smoke", 'need = 6, modifier = 1, reroll = "failures"', "success", Fraction(5, 9)),
    ("rally", 'reroll = "successes"', "success", Fraction(1, 4)),
    ("close-combat", 'reroll = "failures"', "attacker", Fraction(3, 4)),
    ("close-combat", "modifier = 1", "attacker", Fraction(21, 31)),
    ("minefield", "base_dice = 2", "suppress", Fraction(1, 9)),
    ("minefield --vehicle", "modifier = -1", "kill", Fraction(1, 3)),
    ("minefield --vehicle", 'at_most = "suppress"', "none", 1),
    ("bog", "modifier = 2", "bogged", Fraction(1, 3)),
    ("bog --rules balagan", "dice = -2", "pin", Fraction(1, 3)),
    ("unbog", "modifier = -1", "mired", Fraction(1, 3)),
    ("anti-tank --acc 0 --pen 0 --arm 6", "ignore_armour = true", "kill", Fraction(1, 2)),
    ("anti-tank --acc 0 --pen 0 --arm 1", 'reroll = "failures"', "kill", Fraction(3, 4)),
    ("anti-tank --acc 0 --pen 0 --arm 1", 'at_most = "pin"', "none", 1),
    (
        "anti-tank --rules balagan --dice 1 --armour 3",
        "ignore_armour = true",
        "pin",
        Fraction(1, 3),
    ),
    (
        "anti-tank --rules napnuts --weapon sherman --target truck --range 2",
        "need = 1, modifier = 2",
        "kill",
        Fraction(3, 36),
    ),
]


@pytest.mark.parametrize(("question", "effect", "outcome", "chance"), WORKED)
def test_each_effect(question, effect, outcome, chance):
    line = f"odds {question} {rule(question.split()[0], effect)}"
    assert chances(line)[outcome] == chance
    assert "for ours" in told(line)


@pytest.mark.parametrize(
    ("question", "way", "kept"),
    [
        ("fire --dice 2", "kept", 1),
        ("fire --dice 2", "lost", 0),
        ("fire --dice 2", "kept-on-pin", Fraction(5, 9)),
        ("fire --dice 2 --reactive", "kept", Fraction(1, 9)),
        ("smoke", "lost-on-failure", Fraction(2, 3)),
        ("rally", "kept", 1),
    ],
)
def test_the_initiative(question, way, kept):
    answer = reply(f"odds {question} " + rule(question.split()[0], f'initiative = "{way}"'))
    assert Fraction(answer["keeps_initiative"]["exact"]) == kept


def test_a_forbidden_action_is_refused_by_the_rules_name():
    ban = rule("fire", 'when.actor = "sniper", when.night = true, forbid = true', "darkness")
    assert 'the rule "darkness" forbids this' in refusal(f"odds fire --by sniper --night {ban}")
    assert chances(f"odds fire --by sniper {ban}") == chances("odds fire --by sniper")


# What a rule tests, a question that it fits, and one that it does not.
FITTING = [
    ('actor = "machine guns"', "--by hmg", "--by rifle"),
    ('actor = "squad"', "--by smg", "--by hmg"),
    ('actor = "75mm"', "--by sherman", "--by firefly"),
    ('actor_tag = "Elite"', "--by smg --set stands.smg.tags=elite", "--by smg"),
    ('actor_quality = "green"', "--by 'green rifle'", "--by rifle"),
    ('actor_nation = "German"', "--actor-is german", "--actor-is soviet"),
    ('actor_side = "defender"', "--actor-is defender", ""),
    ('actor_status = "pinned"', "--by 'pinned rifle'", "--by rifle"),
    ('actor_terrain = "hill"', "--actor-in hill", "--actor-in wood"),
    ('target = "crew"', "--target-is hmg", "--target-is rifle"),
    ('target_tag = "cavalry"', "--target-is cavalry", "--actor-is cavalry"),
    ('target_quality = "regular"', "", "--target-is veteran"),
    ('target_nation = "US"', "--target-is us", ""),
    ('target_side = "attacker"', "--target-is attacker", ""),
    ('target_status = "ready"', "", "--target-pinned"),
    ('target_terrain = "structure"', "--target-in house", "--cover"),
    ('target_terrain = "open"', "", "--cover"),
    ('facing = ["side", "rear"]', "--facing rear", ""),
    ("within = 6", "--range 6", "--range 6.5"),
    ("beyond = 6", "--range 6.5", ""),
    ("cover = false", "", "--target-in woods"),
    ("reactive = true", "--point-blank", ""),
    ("hidden = true", "--ambush", "--reactive"),
    ("ambush = true", "--ambush", "--hidden"),
    ("point_blank = true", "--point-blank", "--reactive"),
    ("same_feature = true", "--same-feature", ""),
    ("target_has_fired = false", "--target-silent", ""),
    ("night = true", "--set conditions.night=true", ""),
    ('condition = "rain"', "--set conditions.tags=Rain", "--condition fog"),
]


@pytest.mark.parametrize(("fact", "fitting", "other"), FITTING)
def test_each_fact_as_a_condition_and_as_an_exception(fact, fitting, other):
    for clause, (applies, spared) in {"when": (fitting, other), "unless": (other, fitting)}.items():
        line = f"odds fire {rule('fire', f'{clause}.{fact}, dice = 1')}"
        line += "" if "--by" in fitting else " --dice 3"
        assert "1 more for ours" in told(f"{line} {applies}")
        assert "ours" not in told(f"{line} {spared}")


def test_the_whole_vocabulary_is_tried_above():
    assert {each[0].split()[0] for each in FITTING} | {"unseen"} == set(FACTS)
    assert {each[1].split()[0] for each in WORKED} | {"initiative", "forbid"} == set(EFFECTS)


def test_amounts_add_up_and_otherwise_the_later_rule_wins():
    first, second = (
        rule("fire", "dice = 1, need = 2", "a"),
        rule("fire", "dice = -2, need = 6", "b"),
    )
    assert chances(f"odds fire --dice 2 {first} {second}")["pin"] == Fraction(1, 6)
    assert chances(f"odds fire --dice 2 {second} {first}")["pin"] == Fraction(5, 6)


def test_a_cap_comes_after_a_shift_whichever_is_written_first():
    cap, shift = rule("fire", 'at_most = "pin"', "cap"), rule("fire", "shift = 2", "shift")
    assert chances(f"odds fire --dice 1 {cap} {shift}") == {
        "none": Fraction(2, 3),
        "pin": Fraction(1, 3),
    }


def test_each_firer_of_a_group_is_judged_alone():
    answer = reply("odds fire --by 'rifle, hmg' " + rule("fire", 'when.actor = "hmg", dice = 1'))
    assert ["ours" in line for line in answer["working"]] == [False, True]


def test_a_reroll_is_ruled_on_real_dice():
    again = rule("fire", 'reroll = "failures"')
    assert reply(f"roll fire --dice 3 --faces 5,1,2,6,3 {again}")["outcome"] == "suppress"


def test_a_shipped_rule_can_be_switched_off_and_that_is_not_called_idle():
    answer = reply("odds rally --unseen --set situational.being-unseen.off=true")
    assert Fraction(answer["outcomes"]["success"]["exact"]) == Fraction(1, 2)
    assert not any("--set" in note for note in answer["notes"])


@pytest.mark.parametrize(
    "facts",
    [
        "--set situational.ours.procedure=fire --set situational.ours.dice=-1",
        "--ambush --set situational.ambush.procedure=anti-tank",
    ],
)
def test_giving_a_rule_its_procedure_is_not_called_idle(facts):
    assert (
        reply(f"odds fire --dice 3 {facts}")["outcomes"]
        != reply(f"odds fire --dice 3 {facts.partition('--set')[0]}")["outcomes"]
    )
    assert "--set" not in text(f"odds fire --dice 3 {facts}")


def test_a_new_rule_for_another_procedure_is_called_idle():
    assert "has no effect" in text(f"odds smoke {rule('fire', 'dice = 1')}")


def test_the_kill_matrix_gives_its_range_where_a_rule_tests_it():
    line = "matrix --weapon sherman --target panther " + rule(
        "anti-tank", "when.beyond = 12, modifier = -2"
    )
    assert "at 10 inches" in text(line)
    far = text(f"{line} --range 20")
    assert ("at 20 inches" in far, "5.6%" in far, "no effect" in far) == (True, True, False)


def test_settings_that_became_rules_keep_their_old_keys_and_origins():
    old = """
    Rally.unseen = 2
    hidden.ambush-dice = 3
    anti_tank.hit_dice = {}
    origins.rally = "recalled: faintly"
    """
    rules = load_rules(RuleText("old", old))
    answer = odds(Rally(unseen=True), rules)
    assert answer.outcomes["success"] == Fraction(5, 6)
    assert answer.unconfirmed == ["situational.being-unseen.modifier"]
    assert "3 more for ambush" in odds(Fire(dice=[1], ambush=True), rules).working[0]


@pytest.mark.parametrize(
    ("procedure", "body", "words"),
    [
        ("fire", "when.night = true", "changes nothing"),
        ("fire", 'when.actor = "Rifel", dice = 1', 'Did you mean "Rifle"'),
        ("fire", 'unless.target_terrain = "lava", dice = 1', "no such terrain"),
        ("fire", 'when.actor_nation = "Germen", dice = 1', 'Did you mean "German"'),
        ("fire", "when.within = 4, when.beyond = 4, dice = 1", "no range is over 4"),
        ("fire", "when.within = 4, unless.within = 6, dice = 1", "exception always holds"),
        ("fire", "when.ambush = true, when.reactive = false, dice = 1", "always reactive"),
        ("fire", 'when.target = "Tiger", dice = 1', "never a vehicle"),
        ("fire", 'when.actor_status = "suppressed", dice = 1', "does not do that"),
        ("fire", 'when.reactive = true, initiative = "kept"', "cannot do this"),
        ("rally", "when.reactive = true, modifier = 1", "never asks whether it is reactive"),
        ("anti-tank", "dice = 1", "cannot do this in anti-tank fire under these rules"),
    ],
)
def test_a_rule_that_can_never_apply_draws_a_warning(procedure, body, words, tmp_path):
    file = tmp_path / "club.toml"
    file.write_text(f'situational.ours = {{ procedure = "{procedure}", {body} }}')
    (warning,) = reply("rules check", file)["warnings"]
    assert words in warning


def test_an_answer_warns_of_a_dead_rule_for_its_own_procedure_only():
    dead = rule("rally", "dice = 1")
    assert "cannot do this" in text(f"odds rally {dead}")
    assert "cannot do this" not in text(f"odds smoke {dead}")


@pytest.mark.parametrize(
    ("procedure", "when"), [(["fire", "barrage"], {"reactive": False}), ("fire", {"within": 0})]
)
def test_a_sound_rule_draws_no_warning(procedure, when):
    sound = {"procedure": procedure, "when": when, "dice": 1}
    assert warnings_of(load_rules(overrides={"situational.ours": sound})) == []


def test_nothing_outside_the_vocabulary_loads():
    assert 'no key "python"' in refusal("odds smoke " + rule("fire", 'when.python = "1 + 1"'))
    many = {f"situational.r{n}": {"procedure": "fire"} for n in range(200)}
    with pytest.raises(InputError, match="limit of 200 rules"):
        load_rules(overrides=many)


@pytest.mark.parametrize(
    ("question", "procedure", "body"),
    [
        ("firefight rifle rifle", "fire", 'initiative = "kept-on-pin"'),
        ("firefight rifle rifle", "fire", 'when.target_status = "pinned", dice = 1'),
        ("firefight rifle 'rifle, hmg'", "fire", 'when.target = "crew", dice = 1'),
        ("firefight rifle rifle", "rally", "forbid = true"),
        ("crossing --squads 1", "rally", "forbid = true"),
        ("duel sherman tiger --rules balagan", "rally", "forbid = true"),
    ],
)
def test_a_solver_that_cannot_honour_a_rule_says_so(question, procedure, body):
    assert 'under the rule "ours"' in refusal(f"{question} {rule(procedure, body)}")


@pytest.mark.parametrize(
    ("question", "procedure", "body", "setting"),
    [
        ("firefight '2 rifle' rifle --exact", "fire", "need = 4", "fire.hit_on=4"),
        ("firefight '2 rifle' rifle --exact", "rally", "need = 3", "rally.suppressed_on=3"),
        ("crossing --squads 2", "minefield", "dice = 1", "minefield.dice=5"),
        ("crossing --boggy-moves 2", "bog", "modifier = 1", "bogging.bogs_on=3"),
        ("duel sherman tiger", "anti-tank", "modifier = 1", "anti_tank.ratings.hits_on=3"),
    ],
)
def test_the_lab_treats_a_rule_as_it_does_the_like_setting(question, procedure, body, setting):
    by_rule = chances(f"{question} {rule(procedure, body)}")
    assert by_rule == chances(f"{question} --set {setting}") != chances(question)


def test_a_comparison_follows_a_stand_to_the_end_under_the_same_facts():
    deadly = rule("minefield", 'when = { night = true, actor_tag = "raw" }, at_least = "kill"')
    table = text(f"compare minefield --night --actor-is raw --against balagan {deadly}")
    assert re.search(r"Lost in the end +100% +100%", table)


def test_the_kill_matrix_and_the_sheet_follow_a_rule(tmp_path):
    dud = rule("anti-tank", 'when.actor = "PIAT", at_most = "none"')
    assert " 0%" in text(f"matrix --weapon piat --target truck {dud}")
    text(f"sheet {dud} --out", tmp_path / "sheet.html")
    sentence = "In anti-tank fire, when the stand is PIAT: no effect at most."
    assert f"<b>Ours:</b> <mark>{sentence}</mark>" in (tmp_path / "sheet.html").read_text("utf-8")


def test_a_scenario_tags_its_stands_and_states_its_own_rule(tmp_path):
    shipped = files("enfilade.scenario").joinpath("shipped/tutorial.toml").read_text("utf-8")
    tagged = shipped.replace('{ name = "1 Platoon",', '{ name = "1 Platoon", tags = ["Guards"],', 1)
    special = """
    [rules.situational."iron will"]
    procedure = "rally"
    when.actor_tag = "guards"
    modifier = 2
    """
    (file := tmp_path / "guards.toml").write_text(tagged + special, encoding="utf-8")
    scenario = load_scenario(file, load_rules())
    in_force = rules_for(scenario, load_rules())
    assert special_rules(scenario, in_force) == [
        "Special rule (iron will): In a rally, when the stand is tagged guards: +2 to the roll."
    ]
    battle = Game.start(scenario, load_rules()).battle
    helped = {
        (p.seat, p.platoon.name) for p in battle.profiles if in_general(battle, "rally", p).made
    }
    assert helped == {("attacker", "1 Platoon")}
