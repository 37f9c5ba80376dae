"""A draft's briefs and map, each as a page to print."""

from typing import Literal

from markupsafe import Markup

from enfilade.inputs.errors import InputError
from enfilade.reports.maps import scenario_map
from enfilade.reports.pack import Reader, brief
from enfilade.scenario.draft import Draft
from enfilade.web.frame.layout import rendered


def printout_html(draft: Draft, printout: Reader | Literal["map"]) -> str:
    if not (scenario := draft.scenario):
        raise InputError("mend its mistakes first.")
    if printout != "map":
        return brief(scenario, draft.rules, printout)
    drawing = Markup(scenario_map(scenario, draft.in_force.settings.terrain))
    wide = scenario.layout.width > scenario.layout.depth * 1.2
    return rendered("workshop/printed-map.html", title=scenario.title, drawing=drawing, wide=wide)
