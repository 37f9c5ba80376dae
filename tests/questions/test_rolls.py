from collections import Counter

import pytest
from support import refusal, reply, run

import enfilade
from enfilade import load_rules, odds, roll
from enfilade.chance import RandomDice
from enfilade.inputs.typed import read
from enfilade.questions.catalogue import PROCEDURES

ROLLS = 4_000
CASES = [
    ("fire", "standard", {"dice": ["2.5d6", "3d6+1P", "4"], "cover": True}),
    ("barrage", "standard", {"dice": 4, "target_suppressed": True}),
    ("smoke", "standard", {}),
    ("close-combat", "standard", {"modifier": 1}),
    ("rally", "standard", {"status": "suppressed"}),
    ("anti-tank", "standard", {"acc": 0, "pen": 1, "arm": 4}),
    ("anti-tank", "balagan", {"dice": 5, "armour": 1}),
    ("anti-tank", "napnuts", {"weapon": "pz iv", "target": "sherman", "range": 14}),
    ("minefield", "standard", {"vehicle": True}),
    ("minefield", "balagan", {"vehicle": True}),
    ("bog", "standard", {}),
    ("bog", "balagan", {}),
    ("unbog", "standard", {}),
    ("unbog", "balagan", {}),
    ("flail", "bovington", {"inches": 2}),
    ("clear-mines", "bovington", {"by": "engineers"}),
    ("recover-ark", "bovington", {"attempts": 2}),
    ("mine-passage", "bovington", {"inches": 2}),
    ("bog-down", "bovington", {}),
    ("dig-ditch", "bovington", {}),
]


def test_every_procedure_has_a_case():
    assert {name for name, _, _ in CASES} == set(PROCEDURES)


@pytest.mark.parametrize(("name", "rule_set", "facts"), CASES)
def test_rolled_frequencies_agree_with_the_exact_odds(name, rule_set, facts):
    rules = load_rules(rule_set, overrides={"minefield.reading": "in-through-out"})
    question, dice = read(facts, PROCEDURES[name]), RandomDice(1944)
    rule = question.set_up(rules.settings).rule
    seen = Counter(rule(dice).outcome for _ in range(ROLLS))
    exact = odds(question, rules).outcomes
    assert sum(exact.values()) == 1
    assert set(seen) <= set(exact)
    for outcome, chance in exact.items():
        four_sigma = 4 * (ROLLS * chance * (1 - chance)) ** 0.5
        assert abs(seen[outcome] - ROLLS * chance) <= four_sigma


@pytest.mark.parametrize(("name", "rule_set", "facts"), CASES)
def test_the_faces_of_a_roll_give_the_same_ruling(name, rule_set, facts):
    question, rules = read(facts, PROCEDURES[name]), load_rules(rule_set)
    for seed in range(5):
        rolled = roll(question, rules, seed=seed)
        assert roll(question, rules, faces=rolled.faces).verdict == rolled.verdict


def test_a_seed_gives_the_same_faces_in_every_release():
    assert reply("roll fire --dice 6 --seed 1")["faces"] == [1, 6, 5, 2, 3, 3]


def test_an_unseeded_roll_gives_the_seed_that_repeats_it():
    first = roll(enfilade.Fire(dice=[20]))
    assert roll(enfilade.Fire(dice=[20]), seed=first.seed).faces == first.faces


def test_real_dice_are_asked_for_throw_by_throw_and_again_after_a_slip():
    result = run("roll close-combat --ask --json", input="3\n3\n7\n2\n1\n")
    assert '"outcome": "attacker"' in result.stdout
    assert result.stderr.count("Attacker. Throw 1d6") == 3
    assert "a d6 cannot show 7" in result.stderr


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ("--faces 5,6", "too few faces: 2 given, and 1 more needed"),
        ("--faces 5,6,2,1", "too many faces"),
        ("--faces 5,6,7", "a d6 cannot show 7"),
        ("--faces 562", "with commas or spaces between them"),
        ("--faces five", "not the face of a die"),
        ("--faces 5,6,2 --seed 1", "not both"),
        ("--ask", "the input ended"),
    ],
)
def test_wrong_faces_are_refused(more, cause):
    assert cause in refusal(f"roll fire --dice 3 {more}")
