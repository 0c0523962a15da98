from typing import Any

from lexicon_app.management.base import GenusCommand
from lexicon_app.operations.cleaning import clean


class Command(GenusCommand):
    help = "Delete temporary files, and those of runs that nothing uses. The server does this every hour."

    def handle(self, **options: Any) -> str:
        return f"Deleted {clean() / 1e6:,.1f} MB."
