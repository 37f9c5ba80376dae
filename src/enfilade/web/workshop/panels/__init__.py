"""The workshop's forms. Each is drawn whole from a draft, and its controls carry their edits."""

from collections.abc import Callable, Container, Mapping
from functools import partial
from typing import Any

from enfilade.inputs.editing import Add, Remove, Set, leaves
from enfilade.inputs.errors import InputError, Key
from enfilade.rulesets import Settings
from enfilade.rulesets.warnings import warnings_of
from enfilade.scenario.doubts import doubts_about
from enfilade.scenario.draft import Draft
from enfilade.scenario.model import SEATS
from enfilade.scenario.nations import nation_names
from enfilade.scenario.review import review
from enfilade.scenario.victory.wording import in_words
from enfilade.web.frame.layout import rendered
from enfilade.web.workshop.panels import forces, special, victory
from enfilade.web.workshop.panels.findings import mistakes_in, pointer_to, warning_of
from enfilade.web.workshop.panels.parts import FormPart, file_of, json_of
from enfilade.web.workshop.panels.words import UNSET

_MOST_VALUES = 10_000
PANELS: Mapping[str, Callable[[FormPart, Settings], dict[str, Any]]] = {
    "forces": forces.context,
    "victory": victory.context,
    "rules": special.context,
    "story": lambda *_: {},
}


def panel_html(
    name: str, draft: Draft, mapped: bool = True, opened: Container[Key] | None = None
) -> str:
    """Without a map, it leaves out zones and positions, and features are known only by name.

    A platoon's form is long. Given the keys of those that are `opened`, it draws only theirs.
    """
    if sum(1 for key, _ in leaves(draft.document) if key[0] != "terrain") > _MOST_VALUES:
        raise InputError("this is far more than a scenario can hold. Shorten it in its text.")
    file = file_of(draft.document, mapped)
    return rendered(
        f"workshop/panels/{name if draft.document else 'unread'}.html",
        file=file,
        features=victory.feature_names(file),
        to_hold=partial(victory.to_hold, draft),
        sentences=in_words(draft.scenario) if draft.scenario else [],
        seats=SEATS,
        opened=opened,
        unset=UNSET,
        json=json_of,
        Set=Set,
        Add=Add,
        Remove=Remove,
        **PANELS[name](file, draft.in_force.settings),
    )


def check_html(draft: Draft) -> str:
    """Its mistakes, or if it has none, the warnings of a whole review, which takes a while."""
    warnings, doubts = [], []
    if scenario := draft.scenario:
        found = review(scenario, draft.in_force.settings).cautions
        warnings = [warning_of(each, draft) for each in found]
        slips = warnings_of(draft.in_force, nation_names())
        warnings += [pointer_to(each, ("rules",), draft) for each in slips]
        doubts = doubts_about(scenario)
    mistakes = mistakes_in(draft)
    return rendered(
        "workshop/panels/check.html",
        mistakes=mistakes,
        warnings=warnings,
        doubts=doubts,
        json=json_of,
    )
