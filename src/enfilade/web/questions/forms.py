"""A question's fields as a form, and what was typed into it."""

import re
from collections.abc import Collection, Sequence
from typing import TypeVar, get_args, get_type_hints

from msgspec import Struct
from msgspec import inspect as shapes
from msgspec.structs import replace

from enfilade.breach.plan import SHIPPED
from enfilade.inputs.errors import InputError, quoted
from enfilade.inputs.names import by_every_name, match
from enfilade.inputs.words import sentence
from enfilade.questions.crossfire.situation import SITUATIONAL
from enfilade.questions.engineering.breach import PlanText
from enfilade.questions.fields import Field, fields_of
from enfilade.questions.question import Procedure
from enfilade.questions.reference.listings import entries_of
from enfilade.rulebook.stack import as_typed
from enfilade.rulesets import Rules
from enfilade.web.core.query import Pairs, Query, parameter, parameter_at_fault
from enfilade.web.frame.controls import Control, fitted, picker, with_strays
from enfilade.web.frame.wording import label_of, plain
from enfilade.web.questions.forces import force_control, force_in, proper_name
from enfilade.web.questions.hints import Hint, hint_for
from enfilade.web.questions.relevance import situational_words

S = TypeVar("S", bound=Struct)
Typed = dict[str, list[str]]
"""What was given for each field, by its name, before it is checked."""
_COUNT = ".count"
"""After a force's name: what was typed for a number of stands, and is no number."""


def typed_in(query: Query, kind: type[Struct]) -> Typed:
    typed = {}
    for field in fields_of(kind):
        name = parameter(field)
        if forces := query.texts(f"{name}.forces"):
            rows = [force_in(query, f"{name}.{number}") for number in forces]
            typed[field.name] = [text for text, _ in rows]
            if slips := [slip for _, slip in rows if slip]:
                typed[field.name + _COUNT] = slips
        elif values := query.texts(name):
            typed[field.name] = values
    return typed


def value_of(typed: Typed, kind: type[S]) -> S:
    for name in typed:
        if name.endswith(_COUNT):
            problem = f"“How many” takes a whole number, such as 2, not {quoted(typed[name][0])}."
            raise InputError(problem, (name.removesuffix(_COUNT),))
    return Query((name, value) for name in typed for value in typed[name]).read(kind)


def pairs_of(typed: Typed, kind: type[Struct]) -> Pairs:
    """The shortest address for these facts. A blank stays where an example would fill its place."""
    pairs = []
    for field in fields_of(kind):
        if field.name in typed:
            given = _given(field, typed)
            values = [] if given == [as_typed(field.default)] else given
            pairs += [(parameter(field), each) for each in values or [""] * bool(field.example)]
    return pairs


def controls_of(
    kind: type[Struct], typed: Typed, rules: Rules, hidden: Collection[str] = ()
) -> list[Control]:
    """A hidden field is still shown if it has a value, or the player could not take that away."""
    controls = []
    for field in fields_of(kind):
        given, hint = _given(field, typed), hint_for(kind, field.name)
        if given or field.name not in hidden:
            control = _control(_in_written_order(field, kind), hint, given, rules)
            if field.situational and field.repeats:
                control = _with_words(control, situational_words(kind, field, rules))
            tucked = hint.rare or _is_rare(field, kind)
            controls.append(replace(control, help=_help(control), tucked=tucked, given=bool(given)))
    return controls


def with_error(controls: Sequence[Control], error: InputError | None) -> list[Control]:
    name = error and parameter_at_fault(error)
    return [
        replace(each, error=error.problem) if error and each.name == name else each
        for each in controls
    ]


def in_words(controls: Sequence[Control]) -> str:
    """The facts that were given, such as "Fired by: 2 Rifle. The target is in cover."."""

    def told(control: Control) -> str:
        values = filter(None, control.values)
        shown = (control.options.get("", {}).get(value, value) for value in values)
        return (
            control.label if control.widget == "switch" else f"{control.label}: {', '.join(shown)}"
        )

    return " ".join(f"{told(each)}." for each in controls if each.given and each.value)


def _with_words(control: Control, words: Sequence[str]) -> Control:
    """A tick for each word that the rules test, and for any other that a link gives."""
    values = [match(value, words) or value for value in control.values]
    options = {"": {word: sentence(word) for word in (*words, *values)}}
    return replace(control, widget="checks", options=options, values=values, help="")


def _given(field: Field, typed: Typed) -> list[str]:
    values = [value.strip() for value in typed.get(field.name, ())]
    if isinstance(field.shape, shapes.BoolType):
        return [value or "true" for value in values]
    return list(filter(None, values))


def _help(control: Control) -> str:
    """A label over a list of choices says as much as one short sentence about them."""
    listed = control.widget in ("picker", "segments", "force")
    return "" if listed and (". " not in control.help or control.blank) else control.help


def _is_rare(field: Field, kind: type[Struct]) -> bool:
    """Long lists of options, and numbers that take the place of a procedure's usual ones."""
    if field.required or field.situational or field.example or field.default not in (None, ()):
        return False
    if field.names:
        return field.repeats
    return issubclass(kind, Procedure) and isinstance(
        field.shape, shapes.IntType | shapes.UnionType
    )


def _in_written_order(field: Field, kind: type[Struct]) -> Field:
    """msgspec sorts choices, but front, side and rear are best left as they are written."""

    def written(hint: object) -> list[str]:
        return (
            [hint] if isinstance(hint, str) else [n for arg in get_args(hint) for n in written(arg)]
        )

    if not isinstance(field.shape, shapes.LiteralType):
        return field
    return replace(
        field, shape=shapes.LiteralType(tuple(written(get_type_hints(kind)[field.name])))
    )


def _control(field: Field, hint: Hint, values: list[str], rules: Rules) -> Control:
    optional = not field.required and field.default in (None, ())
    control = Control(
        name=parameter(field),
        label=hint.label or label_of(field.name),
        help=sentence(plain(field.help).removeprefix("With no plan: ").removeprefix(SITUATIONAL)),
        optional=optional,
        blank=hint.blank,
        clears=hint.clears,
        values=values or ([] if optional or field.required else [as_typed(field.default)]),
    )
    if field.names:
        return _named(field, control, rules, hint.armed)
    if isinstance(field.shape, shapes.CustomType) and field.shape.cls is PlanText:
        return _plan(control)
    if isinstance(field.shape, shapes.BoolType) and not field.default:
        on = control.value.lower() in ("true", "yes", "on", "1")
        return replace(
            control, widget="switch", label=control.help.rstrip("."), values=["true"] * on
        )
    if isinstance(field.shape, shapes.LiteralType):
        choices = list(map(str, field.shape.values))
        control = replace(control, values=[match(v, choices) or v for v in control.values])
    control = fitted(control, field.shape)
    return replace(control, widget="rows") if field.repeats else control


def _named(field: Field, control: Control, rules: Rules, armed: bool) -> Control:
    catalogues = {key: entries_of(rules, key) for key in field.names}
    proper = {name: entry.name for name, entry in by_every_name(*catalogues.values()).items()}
    if armed:
        catalogues["vehicles"] = {
            n: each for n, each in rules.settings.vehicles.items() if each.gun
        }
    options = {
        label_of(key.rpartition(".")[2]) if len(catalogues) > 1 else "": {n: n for n in entries}
        for key, entries in catalogues.items()
    }
    control = replace(control, help=re.sub(r",? such as .*", ".", control.help))
    if field.names[0] == "stands" or re.match(r"\d+ ", field.example):
        return force_control(field, replace(control, options=options), proper, rules.settings)
    control = replace(control, values=[proper_name(value, proper) for value in control.values])
    if field.repeats:
        names = [*(name for group in options.values() for name in group), *control.values]
        offered = {"": {name: label_of(name) if name.islower() else name for name in names}}
        return replace(control, widget="checks", options=offered)
    return picker(control, options)


def _plan(control: Control) -> Control:
    own = {text: "Your own plan" for text in control.values if "=" in text}
    options = {"": {"": "No plan", **{name: label_of(name) for name in SHIPPED}, **own}}
    return replace(
        control,
        widget="plan",
        help="A ready-made belt and team, or give your own below.",
        options=with_strays(options, control.values),
    )
