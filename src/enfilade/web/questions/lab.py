"""The controls that a tool adds to a question's form, and what they start with."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from msgspec import inspect as shapes
from msgspec.structs import replace

from enfilade.crossfire.pool import Pool
from enfilade.inputs.errors import InputError, Key
from enfilade.inputs.names import match
from enfilade.inputs.typed import Shape, bare
from enfilade.questions.asking import odds
from enfilade.questions.crossfire.anti_tank import AntiTank
from enfilade.questions.fields import fields_of
from enfilade.questions.question import Procedure, Question
from enfilade.questions.reference.listings import CATALOGUES
from enfilade.questions.reference.tables import TABLES
from enfilade.rulebook import watch
from enfilade.rulesets import RULE_SETS
from enfilade.web.core.choice import Choice
from enfilade.web.core.query import Query
from enfilade.web.frame.controls import Control, picker
from enfilade.web.frame.wording import label_of
from enfilade.web.questions import forms
from enfilade.web.questions.forms import Typed
from enfilade.web.questions.labelled import change_label, key_label
from enfilade.web.questions.relevance import effect_of, foreign_facts
from enfilade.web.questions.tools import TOOLS

MOST_OFFERS = 12
_RIVALS = [name for name in RULE_SETS.names if name != "bovington"]
_NAMES = {"table": list(TABLES), "list": list(CATALOGUES)}
_LONGEST_SWEEP = 30


def usual_options(tool: str, kind: type[Question] | None, facts: Typed, choice: Choice) -> Typed:
    """Options that give a page something to show when it opens."""
    if tool == "compare" and kind:
        if rivals := [name for name in _RIVALS if _differs(kind, facts, choice, name)]:
            return {"against": rivals}
        return {"vary": [sweep for sweep, _ in islice(_sweeps(kind, facts, choice), 1)]}
    if tool == "fit" and kind:
        outcomes = list(_outcomes(kind, facts, choice))
        return {} if "stopped" in outcomes else {"match": outcomes[:1]}
    fields = () if kind else fields_of(TOOLS[tool].options)
    return {field.name: [field.example] for field in fields if field.example}


def controls_of(
    tool: str, kind: type[Question] | None, facts: Typed, options: Typed, choice: Choice
) -> list[Control]:
    hidden = {"exact", "chance" if kind else "match"}
    hidden |= foreign_facts(AntiTank, choice) if tool == "matrix" else set()
    controls = []
    for control in forms.controls_of(TOOLS[tool].options, options, choice.rules, hidden):
        if control.name == "against":
            rivals = [name for name in _RIVALS if name != ("standard", *choice.names)[-1]]
            control = _checks(control, rivals, "Each is tried on top of your rules.")
            own = {v: change_label(v, choice.rules) for v in control.values if v not in rivals}
            control = replace(control, options={"": {**control.options[""], **own}})
        elif control.name == "vary" and kind:
            controls += _varying(
                control, dict(islice(_sweeps(kind, facts, choice), MOST_OFFERS)), choice
            )
            continue
        elif control.name == "match" and kind:
            control = picker(replace(control, help=""), {"": _outcomes(kind, facts, choice)})
        elif control.name == "name":
            control = replace(
                _checks(control, _NAMES[tool], "With none chosen, all are shown."), label="Show"
            )
        controls.append(control)
    return controls


def typed_in(query: Query, tool: str) -> Typed:
    """A tool's options. On the compare form, what to vary and its values are two fields."""
    options = forms.typed_in(query, TOOLS[tool].options)
    values = query.text("values").strip() if tool == "compare" else ""
    if values and (key := "".join(options.get("vary", [])[:1]).partition("=")[0]):
        options["vary"] = [f"{key}={values}"]
    return options


def _varying(control: Control, offers: dict[str, str], choice: Choice) -> list[Control]:
    """A chip for each thing that is worth varying, and a box for other values than the chip's."""
    key, _, values = control.value.partition("=")
    if key and control.value not in offers:
        label = key_label(key, choice.rules)
        place = next((sweep for sweep in offers if offers[sweep] == label), None)
        offers = {control.value if sweep == place else sweep: offers[sweep] for sweep in offers}
        offers[control.value] = label
    else:
        values = ""
    about = "Try one thing at several values."
    return [
        replace(control, widget="chips", help=about, offers=offers, clears=["values"]),
        Control(
            name="values",
            label="Values to try",
            help="To try others, type “3 to 6” or “2, 4, 8”.",
            values=[values],
        ),
    ]


def _checks(control: Control, names: list[str], about: str) -> Control:
    return replace(
        control,
        widget="checks",
        help=about,
        options={"": {name: label_of(name) for name in names}},
        values=[match(value, names) or value for value in control.values],
    )


def _outcomes(kind: type[Question], facts: Typed, choice: Choice) -> dict[str, str]:
    try:
        answer = odds(forms.value_of(facts, kind), choice.rules)
    except InputError:
        return {}
    labels = {outcome.name: outcome.label for outcome in answer.findings.outcomes}
    return labels | {name: label_of(name) for name in answer.in_common if name not in labels}


def _settings_read(kind: type[Question], facts: Typed, choice: Choice) -> set[Key]:
    settings, read = watch(choice.rules.settings)
    try:
        forms.value_of(facts, kind).pose(settings)
    except InputError:
        return set()
    return read


def _differs(kind: type[Question], facts: Typed, choice: Choice, name: str) -> bool:
    """Whether a shipped rule set would change a setting that the question rests on."""
    ours, theirs = choice.rules.values, Choice((name,)).rules
    keys = _settings_read(kind, facts, choice).intersection(
        theirs.keys_of(RULE_SETS.shipped(name)), ours
    )
    if all(ours[key].value == theirs.values[key].value for key in keys):
        return False
    if not issubclass(kind, Procedure):  # Its working does not tell all that its answer rests on.
        return True
    try:
        question = forms.value_of(facts, kind)
        sides = (choice.rules, choice.rules.plus(name))
        return len({tuple(question.pose(rules.settings).working) for rules in sides}) > 1
    except InputError:
        return True


def _sweeps(kind: type[Question], facts: Typed, choice: Choice) -> Iterator[tuple[str, str]]:
    """Facts and then settings that would be worth varying, each with some values and a label."""
    rules, read = choice.rules, _settings_read(kind, facts, choice)
    try:
        question = forms.value_of(facts, kind)
    except InputError:
        return
    given = {field.name: getattr(question, field.name) for field in fields_of(kind)}
    for field in fields_of(kind):
        if not field.repeats and (values := _values(field.shape, given[field.name])):
            effects = [effect_of(kind, given | {field.name: each}, rules) for each in values]
            if None not in effects and effects[0] != effects[-1]:
                yield _sweep(field.name, values), label_of(field.name)
    used = [setting for key, setting in rules.values.items() if key in read]
    # A procedure's own settings come before the hit dice that it shares with others.
    for setting in reversed(used):
        values = _values(setting.shape, setting.value)
        if values and all(_loads(choice, setting.name, each) for each in (values[0], values[-1])):
            yield _sweep(setting.name, values), key_label(setting.name, rules)


def _values(shape: Shape, now: object) -> list[str]:
    """The choices, or the first and last of some numbers round the present one."""
    match bare(shape), now:
        case shapes.LiteralType(choices), str():
            return list(map(str, choices))
        case shapes.FloatType(le=most), float() | int():
            return ["1", f"{min(most or _LONGEST_SWEEP, _LONGEST_SWEEP, 3 * now):.0f}"]
        case shapes.IntType(ge=least, le=most), int():
            low, high = now - 2, now + 2
            return [str(low if least is None else max(low, least)), str(min(high, most or high))]
        case _, Pool(whole=dice):
            return [str(max(dice - 1, 1)), str(dice + 2)]
    return []


def _sweep(key: str, values: list[str]) -> str:
    return f"{key}={('..' if values[-1].lstrip('-').isdigit() else ',').join(values)}"


@lru_cache(maxsize=1024)
def _loads(choice: Choice, key: str, value: str) -> bool:
    try:
        choice.rules.plus(overrides={key: value})
    except InputError:
        return False
    return True
