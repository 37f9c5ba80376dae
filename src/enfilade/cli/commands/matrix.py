from pathlib import Path

from enfilade.cli.options import format_options, plot_option, rules_options
from enfilade.cli.output import print_sheet, save_chart
from enfilade.cli.questions import Action, command_for
from enfilade.questions.lab.matrix import Matrix, matrix
from enfilade.rulesets import Rules


def tabulating() -> Action:
    @rules_options
    @plot_option
    @format_options
    def show(question: Matrix, rules: Rules, plot: Path | None, form: str) -> None:
        sheet = matrix(question, rules)
        if plot:
            save_chart(sheet, plot)
        print_sheet(sheet, form)

    return show


command = command_for(Matrix, tabulating, "matrix")
