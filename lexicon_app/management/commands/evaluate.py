from typing import Any

from django.core.management import CommandParser

from lexicon_app.evaluation.reports import report_of
from lexicon_app.management.base import GenusCommand
from lexicon_app.management.options import add_flags, options_from
from lexicon_app.runs.forms import TRAINING
from lexicon_app.runs.services import start_evaluation

COLUMNS = {"answers": ",", "precision": ".3f", "recall": ".3f", "f": ".3f", "distance": ".2f", "p": ".4f"}


class Command(GenusCommand):
    help = "Measure each method on the wordnet's own words, by 10-fold cross-validation."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("slug")
        add_flags(parser, TRAINING)

    def handle(self, *, slug: str, method: list[str], **flags: Any) -> str:
        project, options = self.project(slug), options_from(flags)
        run = start_evaluation(project=project, methods=method, options=options, in_background=False)
        self.carry_out(run)
        report = report_of(run)
        lines = [
            f"10-fold cross-validation on {report[0]['words']:,} words, none of them seen in its own training.",
            f"{'method':18}" + "".join(f"{'F' if name == 'f' else name:>11}" for name in COLUMNS),
        ]
        for row in report:
            cells = ("-" if row[name] is None else format(row[name], shape) for name, shape in COLUMNS.items())
            lines.append(f"{row['method']:18}" + "".join(f"{cell:>11}" for cell in cells))
        return "\n".join([*lines, "p: by bootstrap resampling, how often F is no better than in the row below."])
