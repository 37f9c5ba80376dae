import click

from enfilade.cli.options import format_options, rules_options
from enfilade.cli.output import print_report, save_chart
from enfilade.cli.questions import command_for
from enfilade.cli.saving import plot_options
from enfilade.inputs.writing import Destination
from enfilade.questions.lab.matrix import Matrix, matrix
from enfilade.rulesets import Rules


@click.command()
@rules_options
@plot_options
@format_options
def _matrix(question: Matrix, rules: Rules, plot: Destination | None, form: str) -> None:
    report = matrix(question, rules)
    if plot:
        save_chart(report, plot)
    print_report(report, form)


command = command_for(Matrix, _matrix, "matrix")
