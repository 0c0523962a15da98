"""Editors who answer cards over HTTP as fast as they can, the way the review screen's script does."""

import html
import json
import random
import threading
import time
from contextlib import contextmanager

import httpx

from tests.installations import PATIENCE_SECONDS
from tests.lexicon_app.screens import cards_in

PROJECT = "/projects/kitchen/"
TEAM = """
import json
from django.test import Client
from lexicon_app.teams.models import Role

sessions = {}
for number in range(20):
    user, client = User.objects.get_or_create(username=f"editor{number}")[0], Client()
    Project.objects.get(slug="kitchen").memberships.get_or_create(user=user, role=Role.EDITOR)
    client.force_login(user)
    sessions[user.username] = client.session.session_key
print(json.dumps(sessions))
"""


def nonsense(seed, count):
    """A text that proposes this many made-up herbs."""
    chance = random.Random(seed)
    words = ["".join(chance.choice("bdfgklmnprtv") + chance.choice("aeiou") for _ in range(4)) for _ in range(count)]
    return "\n".join(f"We grow herbs such as the {word} in a pot, and the {word} is a herb." for word in words)


def team_of(genus):
    return [Editor(genus.url, name, session) for name, session in json.loads(genus.python(TEAM)).items()]


class Editor(httpx.Client):
    def __init__(self, url, name, session):
        token = "x" * 32
        super().__init__(
            base_url=url + PROJECT,
            cookies={"genus_session": session, "genus_csrf": token},
            headers={"X-CSRFToken": token},
            timeout=PATIENCE_SECONDS,
        )
        self.name, self.chance = name, random.Random(name)
        #: The answers that the server said it had saved, as (editor, word, verdict).
        self.saved, self.cut_off = [], 0

    def work(self, stop):
        cards = {}
        while not stop.wait(0.05 if cards else 0.5) or not self.saved:
            if not cards:
                cards = cards_in(self.insist("GET", "review/deal/")["cards"])
                continue
            word, verdict = next(iter(cards)), self.chance.choice(["accept", "reject"])
            answer = {"ticket": cards.pop(word), "verdict": verdict, "held": [html.unescape(key) for key in cards]}
            reply = self.insist("POST", "review/decide/", data=answer)
            if "last" in reply:
                self.saved.append((self.name, html.unescape(word), verdict))
            cards |= cards_in(reply["cards"])
            stop.wait(self.chance.random())

    def insist(self, method, path, **arguments):
        """An answer that got no reply is sent again."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            try:
                return self.request(method, path, **arguments).raise_for_status().json()
            except httpx.TransportError as error:
                self.cut_off += method == "POST" and not isinstance(error, httpx.ConnectError)
                if time.monotonic() > deadline:
                    raise
                time.sleep(0.2)


@contextmanager
def deciding(editors):
    stop, errors = threading.Event(), []

    def work(editor):
        try:
            editor.work(stop)
        except Exception as error:
            errors.append(error)

    threads = [threading.Thread(target=work, args=[editor], daemon=True) for editor in editors]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            thread.join(PATIENCE_SECONDS)
    assert errors == []


def saved_by(editors):
    return sorted(answer for editor in editors for answer in editor.saved)


def stored_in(genus):
    return sorted(genus.sql("SELECT editor, key, verdict FROM review_decision"))
