"""The controls that a tool adds to a question's form, and what they start with."""

from enfilade.questions.question import Question
from enfilade.web import forms
from enfilade.web.choice import Choice
from enfilade.web.controls import Control
from enfilade.web.forms import Typed
from enfilade.web.jobs import TOOLS


def offers(tool: str, kind: type[Question]) -> bool:
    return tool in TOOLS and kind.command in TOOLS[tool].about


def usual_options(tool: str, kind: type[Question] | None, facts: Typed, choice: Choice) -> Typed:
    return {}


def controls_of(
    tool: str, kind: type[Question] | None, facts: Typed, options: Typed, choice: Choice
) -> list[Control]:
    return forms.controls_of(TOOLS[tool].options, options, choice.rules, ["exact"])
