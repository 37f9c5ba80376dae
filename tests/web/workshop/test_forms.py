"""The editor's forms, worked as their script works them, with no browser."""

import json
import re
from html.parser import HTMLParser
from pathlib import Path
from random import Random

import pytest
from msgspec import inspect as shapes

from enfilade.rulesets import load_rules
from enfilade.scenario import SHIPPED
from enfilade.scenario.editing.keys import FILE, options_of
from enfilade.scenario.loading import scenario_text
from enfilade.scenario.reading import read_scenario
from enfilade.scenario.victory.wording import in_words

HAND_WRITTEN = (Path(__file__).parents[2] / "scenario/hand-written.toml").read_text("utf-8")
FORMS = ("forces", "victory", "rules", "story")
STEPS = 12
VOID = ("input",)


class Form(HTMLParser):
    """`choices` has (key, words, edits) for every button and option, and `fields` each key."""

    def __init__(self, html):
        super().__init__()
        self.choices, self.fields, self.words, self._open = [], [], [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        own = dict(attrs)
        around = {name: value for each in [*self._open, own] for name, value in each.items()}
        key = json.loads(around.get("data-key", "[]"))
        if own.keys() & {"data-as", "data-zone", "data-point", "data-chosen"}:
            self.fields.append(key)
        if tag == "optgroup":
            own["heading"] = own["label"]
        edits = json.loads(own.get("data-edits", "null"))
        if tag == "option" and own["value"]:
            value = json.loads(own["value"])
            edits = value if "data-menu" in around else [{"op": "set", "key": key, "value": value}]
        if own.get("data-as") == "switch":
            value = json.loads(own["data-off" if "checked" in own else "data-on"])
            edits = [{"op": "set", "key": key, "value": value}]
        if edits:
            words = own.get("aria-label") or around.get("heading", "")
            self.choices.append([key, around["data-label"] if tag in VOID else words, edits])
            own["choice"] = tag not in VOID and "aria-label" not in own
        if tag not in VOID:
            self._open.append(own)

    def handle_endtag(self, tag):
        self._open.pop()

    def handle_data(self, data):
        self.words.append(data)
        if self._open and self._open[-1].get("choice"):
            self.choices[-1][1] = f"{self.choices[-1][1]} {data}".strip()


class Author:
    def __init__(self, client, text):
        self.client, self.text = client, text

    def ask(self, path, **more):
        return self.client.post(f"/api/workshop/{path}", json={"text": self.text, **more})

    def form(self, name, **more):
        return Form(self.ask(f"panel/{name}", **more).json()["html"])

    def edit(self, *edits):
        reply = self.ask("edit", edits=edits).json()
        assert "text" in reply, (reply, edits, self.text)
        self.text = reply["text"]

    def choose(self, words, *within, form="victory"):
        """The last choice with these words, under a key."""
        choices = self.form(form).choices
        found = [e for key, said, e in choices if said == words and key[: len(within)] == [*within]]
        assert found, [(key, said) for key, said, _ in choices if key[: len(within)] == [*within]]
        self.edit(*found[-1])

    def type(self, value, *key):
        self.edit({"op": "set", "key": key, "value": value})

    @property
    def scenario(self):
        return read_scenario("mine", self.text, load_rules())


@pytest.fixture
def author(client):
    return Author(client, HAND_WRITTEN)


def test_terms_are_written_from_menus(author):
    way = ("defender", "wins_by")
    author.choose("killing enemy stands", *way)
    author.choose("Any tanks", *way, 1, "killing", 1, "only")
    author.type("1", *way, 1, "killing", 1, "count")
    author.choose("And also holding features", *way)
    author.choose("Barn", *way, 1, "all_of", 2)
    author.choose("Or else keeping its losses low", *way, 1, "all_of", 2)
    author.choose("Secret from the enemy", *way)
    [term] = [each for each in author.scenario.victory.terms if each.side == "defender"]
    killing, either = term.condition.parts
    assert (term.secret, killing.count, killing.kinds.only) == (True, 1, ("tank",))
    assert [type(each).__name__ for each in either.parts] == ["Holding", "Sparing"]
    for _ in range(3):
        author.choose("Take out this condition", *way)
    assert author.scenario == Author(None, HAND_WRITTEN).scenario


def test_points_bands_and_a_secret_objective_are_written_from_menus(author):
    author.choose("a secret objective", "attacker", "wins_by")
    for place in ("Mill", "Barn"):
        author.choose(place, "attacker", "wins_by", 2, "secret_objective")
    author.choose("drawn by a die", "attacker")
    author.choose("killing enemy stands", "defender", "scores")
    author.type("2,5", "defender", "scores", 1, "points")
    author.choose("+ Add bands")
    victory = author.scenario.victory
    assert victory.secret_objective("attacker").drawn
    assert [(each.points, each.each) for each in victory.awards] == [(2.5, True)]
    assert [each.winner for each in victory.bands] == ["attacker", "draw", "defender"]
    assert in_words(author.scenario)[0] in author.form("victory").words
    assert "# Either will do." in author.text


def test_house_rules_are_copied_in_and_can_be_taken_out(author, client):
    rules = {"rules": "balagan", "house": "[minefield]\ndice = 5"}
    author.edit(*client.get("/api/workshop/rules", params=rules).json()["edits"])
    assert dict(author.scenario.overrides) == {"extends": '["balagan"]', "minefield.dice": '"5d6"'}
    author.choose("Take out Minefield: dice: 5d6", form="rules")
    author.choose("Balagan", form="rules")
    assert author.scenario.overrides == ()


def names_in(shape):
    for option in options_of(shape):
        if isinstance(option, shapes.CollectionType):
            yield from names_in(option.item_type)
        for field in option.fields if isinstance(option, shapes.StructType) else ():
            if field.name not in ("table", "terrain", "minefields", "wire", "format"):
                inside = () if field.name.endswith("zone") else set(names_in(field.type))
                yield from inside or [field.name]


def test_every_key_that_is_not_the_maps_has_a_control(author):
    for words in ("a secret objective", "holding blocks or complexes", "reaching a score"):
        author.choose(words, "attacker", "wins_by")
    author.choose("Mill", "attacker", "wins_by", 3)
    author.choose("moving stands off the table", "attacker", "scores")
    author.choose("holding features", "attacker", "scores")
    author.choose("+ Add bands")
    for _, words, edits in author.form("rules").choices:
        if words.startswith("+ Add"):
            author.edit(*edits)
    forms = [author.form(name) for name in FORMS]
    keys = [key for form in forms for key in (*form.fields, *(each[0] for each in form.choices))]
    reached = {part for key in keys for part in key}
    assert set(names_in(FILE)) - reached == set()


@pytest.mark.parametrize("source", ["blank", "hand-written", SHIPPED[-1]])
def test_whatever_is_pressed_is_done_and_no_form_shows_a_key(client, source):
    reply = client.post("/api/workshop/start", json={"source": source}).json()
    author, luck = Author(client, reply.get("text", HAND_WRITTEN)), Random(source)
    for name in luck.choices(FORMS[:3], (3, 4, 1), k=STEPS):
        form = author.form(name)
        assert not re.findall(r"\b[a-z]+_[a-z]+\b|[{}\[\]]", " ".join(form.words))
        key = (
            luck.choice(form.choices)[0]
            if luck.random() < 0.5
            else luck.choice([k for k, w, _ in form.choices if w])
        )
        author.edit(*luck.choice([edits for each, _, edits in form.choices if each == key]))


@pytest.mark.parametrize(
    ("old", "new", "tab", "key", "where"),
    [
        (
            '"Sherman"',
            '"Shermann"',
            "forces",
            ["attacker", "order", 5, "rows", 2, "kind"],
            "Attacker, Guns",
        ),
        (
            'features = "Mill"',
            'features = "Mil"',
            "victory",
            ["attacker", "wins_by", 1, "holding", 1, "features"],
            "Attacker, how it wins",
        ),
        ("at = [9, 12]", "at = [9, 120]", "map", ["terrain", "building", 2], "Barn"),
        ('"09:00"', '"late"', "victory", ["clock", "end"], "Clock, ends at"),
        ("sections = 2", "sections 2", "finish", [], ""),
    ],
)
def test_a_mistake_leads_to_its_place_and_every_form_still_opens(author, old, new, tab, key, where):
    author.text = author.text.replace(old, new)
    mistake = author.ask("view").json()["mistakes"][0]
    assert (mistake["tab"], mistake["key"][: len(key)], mistake["where"]) == (tab, key, where)
    assert [author.ask(f"panel/{name}").status_code for name in FORMS] == [200] * 4


def test_a_value_of_any_wrong_type_breaks_no_form(author):
    luck, sound = Random(1), author.text
    keys = {
        tuple(key[:end])
        for name in FORMS
        for key in author.form(name).fields
        for end in range(1, 6)
    }
    keys = {tuple({"order": "platoons", "rows": "stands"}.get(p, p) for p in key) for key in keys}
    for key in luck.sample(sorted(keys, key=str), min(len(keys), STEPS)):
        author.text, value = sound, luck.choice([7, "x", [[]], [{"a": 1}], {"a": [1]}, True])
        author.text = (
            author.ask("edit", edits=[{"op": "set", "key": key, "value": value}])
            .json()
            .get("text", sound)
        )
        assert [author.ask(f"panel/{name}").status_code for name in FORMS[:3]] == [200] * 3


def test_a_players_words_stay_words(author):
    words = '<img src=x onerror="alert(1)">'
    author.type(words, "attacker", "order", 5, "name")
    author.type(words, "attacker", "briefing")
    pages = [author.ask(f"panel/{name}").json()["html"] for name in FORMS]
    pages.append(author.ask("print", printout="attacker").json()["html"])
    assert not any("<img" in page for page in pages)


def test_the_map_and_the_enemys_brief_print_no_secret(author):
    before = [author.ask("print", printout=each).json()["html"] for each in ("map", "attacker")]
    author.choose("holding features", "defender", "wins_by")
    author.choose("Barn", "defender", "wins_by")
    assert author.ask("print", printout="map").json()["html"] != before[0]
    author.choose("Secret from the enemy", "defender")
    assert [
        author.ask("print", printout=each).json()["html"] for each in ("map", "attacker")
    ] == before


def test_with_no_map_there_are_no_zones_or_positions(author):
    names = {key[-1] for key in author.form("forces", mapped=False).fields}
    assert "hidden" in names
    assert not names & {"zone", "at"}


def test_a_link_and_a_file_hold_the_whole_text(author, client):
    link = author.ask("link").json()
    letters = link["fragment"].removeprefix("scenario=")
    opened = client.post("/api/workshop/start", json={"link": letters}).json()
    assert (link["query"], opened) == ("", {"text": HAND_WRITTEN, "title": "The Mill"})
    cut = client.post("/api/workshop/start", json={"link": letters[:-9]})
    assert (cut.status_code, "cut short" in cut.json()["message"]) == (400, True)
    file = author.ask("file")
    assert (file.text, 'filename="the-mill.toml"' in file.headers["content-disposition"]) == (
        HAND_WRITTEN,
        True,
    )


def test_nothing_starts_from_a_file_of_the_hosts(client, tmp_path):
    (path := tmp_path / "mine.toml").write_text(scenario_text("tutorial")[1], "utf-8")
    assert client.post("/api/workshop/start", json={"source": str(path)}).status_code == 400
