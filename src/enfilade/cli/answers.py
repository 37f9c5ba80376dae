"""The action of every command that works out odds."""

from enfilade.cli.options import exact_option, format_options, rules_options
from enfilade.cli.output import print_reply
from enfilade.cli.questions import Action
from enfilade.questions.asking import odds
from enfilade.questions.question import Question
from enfilade.rulesets import Rules


def answering() -> Action:
    @rules_options
    @exact_option
    @format_options
    def answer(question: Question, rules: Rules, exact: bool | None, form: str) -> None:
        found = odds(question, rules, exact=exact)
        print_reply(form, found.sheet, lambda: found.as_json(in_full=bool(exact)))

    return answer
