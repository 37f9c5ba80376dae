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
from enfilade.questions.question import Question
from enfilade.questions.reference.listings import CATALOGUES
from enfilade.questions.reference.tables import TABLES
from enfilade.rulebook import watch
from enfilade.rulesets import SHELF
from enfilade.web.core.choice import Choice
from enfilade.web.frame.controls import Control, picker
from enfilade.web.frame.wording import label_of
from enfilade.web.questions import forms
from enfilade.web.questions.forms import Typed
from enfilade.web.questions.relevance import effect_of, foreign_facts
from enfilade.web.questions.tools import TOOLS

MOST_OFFERS = 6
_RIVALS = [name for name in SHELF.names if name != "bovington"]
_NAMES = {"table": list(TABLES), "list": list(CATALOGUES)}
_LONGEST_SWEEP = 30


def usual_options(tool: str, kind: type[Question] | None, facts: Typed, choice: Choice) -> Typed:
    """Options that give a page something to show when it opens."""
    if tool == "compare" and kind:
        read = _settings_read(kind, facts, choice)
        rivals = [name for name in _RIVALS if _differs(choice, name, read)]
        sweeps = [sweep for sweep, _ in islice(_sweeps(kind, facts, choice), 1)]
        return {"against": rivals} if rivals else {"vary": sweeps}
    if tool == "fit" and kind:
        outcomes = list(_outcomes(kind, facts, choice))
        return {} if "stopped" in outcomes else {"match": outcomes[:1]}
    if tool in _NAMES:
        return {"name": _NAMES[tool][:1]}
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
            own = [value for value in control.values if value not in rivals]
            control = replace(control, others=own or [""])
        elif control.name == "vary" and kind:
            offers = dict(islice(_sweeps(kind, facts, choice), MOST_OFFERS))
            control = replace(control, offers=offers)
        elif control.name == "match" and kind:
            control = picker(replace(control, help=""), {"": _outcomes(kind, facts, choice)})
        elif control.name == "name":
            control = replace(
                _checks(control, _NAMES[tool], "With none chosen, all are shown."), label="Show"
            )
        controls.append(control)
    return controls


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


def _differs(choice: Choice, name: str, read: set[Key]) -> bool:
    """Whether a shipped rule set would change any of these settings."""
    ours, theirs = choice.rules.values, Choice((name,)).rules
    keys = read.intersection(theirs.keys_of(SHELF.shipped(name)), ours)
    return any(ours[key].value != theirs.values[key].value for key in keys)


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
            table, *rest = map(str, setting.key[rules.in_catalogue(setting.key) :])
            label = f"{label_of(table)}: {' '.join(rest).replace('_', ' ')}"
            yield _sweep(setting.name, values), label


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
