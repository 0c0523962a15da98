from typing import Any

from django.core.management import CommandParser

from lexicon_app.management.base import GenusCommand
from lexicon_app.sources.models import Service
from lexicon_app.sources.services import add_source


class Command(GenusCommand):
    help = "Allow the web and bootstrap methods to search a MediaWiki site or a SearXNG instance."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name")
        parser.add_argument("kind", choices=Service.values)
        parser.add_argument("url", help="the address of api.php, or of SearXNG's /search")
        parser.add_argument("--pause", default="1", metavar="SECONDS", help="between two requests (default: 1)")
        parser.add_argument("--contact", default="", help="an email address or a page, which Wikipedia asks for")

    def handle(self, **fields: Any) -> str:
        return f"Added. Use it with: genus extract SLUG --method web --source {add_source(fields).name}"
