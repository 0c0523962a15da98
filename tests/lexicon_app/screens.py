"""The review screen without a browser: the requests that its script makes."""

import html
import re

from django.test import Client

KITCHEN = "/projects/kitchen/"
QUEUES = ["words", "synonyms", "links", "names"]


def text_of(page):
    page = page if isinstance(page, str) else page.content.decode()
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", page)).split())


def cards_in(page):
    """{word: ticket}, in order."""
    return dict(re.findall('data-word="([^"]+)" data-ticket="([^"]+)"', page))


class Screen(Client):
    def __init__(self, user):
        super().__init__()
        self.user = user
        self.force_login(user)

    def read(self, path, **query):
        return text_of(self.get(KITCHEN + path, query))

    def open(self, **query):
        return cards_in(self.get(f"{KITCHEN}review/", query).content.decode())

    def find(self, word):
        """The ticket of a word's card, in whichever queue it waits."""
        return next(filter(None, (self.open(q=word, queue=queue).get(word) for queue in QUEUES)))

    def card(self, **query):
        """The ticket of a claim's card, or of a ticket's card with changes."""
        (ticket,) = cards_in(self.get(f"{KITCHEN}review/card/", query).content.decode()).values()
        return ticket

    def answer(self, ticket, verdict, **more):
        return self.post(f"{KITCHEN}review/decide/", {"ticket": ticket, "verdict": verdict, **more}).json()

    def decide(self, word, verdict, **more):
        return self.answer(self.find(word), verdict, q=word, **more)

    def send(self, path, **values):
        return text_of(self.post(KITCHEN + path, values, follow=True))
