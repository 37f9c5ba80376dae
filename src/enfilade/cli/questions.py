"""Makes a command from a question's fields."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import click
from msgspec import Struct
from msgspec import inspect as shapes

from enfilade.inputs.errors import InputError, dotted
from enfilade.inputs.typed import read
from enfilade.questions.fields import Field, fields_of, flag_of


def command_for(kind: type[Struct], template: click.Command, name: str = "") -> click.Command:
    """A command that reads a question, and hands it to a template with options of its own."""
    fields, positional = fields_of(kind), getattr(kind, "positional", ())

    def run(**given: Any) -> Any:
        assert template.callback
        facts = {field.name: given.pop(f"fact_{field.name}") for field in fields}
        with flags_in_errors(positional):
            raw = {field.name: _one_value(field, facts[field.name]) for field in fields}
            return template.callback(question=read(raw, kind), **given)

    params = [*(_parameter(field, field.name in positional) for field in fields), *template.params]
    name = getattr(kind, "command", name)
    return click.Command(name, callback=run, params=params, help=kind.__doc__)


@contextmanager
def flags_in_errors(positional: Sequence[str] = ()) -> Iterator[None]:
    """Name the option at fault, where an error names a question's field."""
    try:
        yield
    except InputError as error:
        if not error.key or error.place != dotted(error.key):
            raise
        name = str(error.key[0])
        place = name.upper() if name in positional else flag_of(name)
        raise InputError(error.problem, error.key, place, error.tip) from None


def _parameter(field: Field, positional: bool) -> click.Parameter:
    name = f"fact_{field.name}"  # Kept apart from the names of the template's own options.
    if positional:
        metavar = field.name.upper() if field.required else f"[{field.name.upper()}]"
        return click.Argument([name], required=field.required, metavar=metavar)
    if isinstance(field.shape, shapes.BoolType):
        flag = f"{field.flag}/--no-{field.flag[2:]}" if field.default else field.flag
        return click.Option([flag, name], is_flag=True, default=field.default, help=field.help)
    remark = f" Default: {field.default}." if field.default else ""
    remark += " Repeats." if field.repeats else ""
    # Every option gathers repeats, or Click would drop all but the last in silence.
    return click.Option(
        [field.flag, name], multiple=True, metavar=_metavar(field), help=field.help + remark
    )


def _metavar(field: Field) -> str:
    match field.shape:
        case shapes.LiteralType(values):
            return "|".join(map(str, values))
        case shapes.IntType() | shapes.FloatType():
            return "N"
        case shapes.UnionType() if field.name.endswith("dice"):
            return "DICE"
    return "NAME" if field.names else "TEXT"


def _one_value(field: Field, given: object) -> object:
    if not isinstance(given, tuple) or field.repeats:
        return given
    if len(set(given)) > 1:
        raise InputError("this is given more than once. Keep one.", (field.name,))
    return given[0] if given else None
