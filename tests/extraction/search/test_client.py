"""Errors and limits, from a server on loopback that gives set replies."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest

from extraction.errors import InputError
from extraction.search.client import Client, OutOfBudget
from extraction.search.corpus import CorpusSource, IndexedShard, index_shard
from extraction.search.services import MediaWiki, SearXNG
from tests.support import shard_of

FOUND = {"query": {"search": [{"pageid": 7, "snippet": "<span>herbs</span> &amp; &lt;b&gt;"}]}}


@pytest.fixture
def service(tmp_path):
    """Call it with a class and (status, headers, body) replies. Gives a source, its requests, and its waits."""
    replies, requests, waits = [], [], []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(dict(parse_qsl(urlsplit(self.path).query)))
            status, headers, body = replies.pop(0)
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

    def service(kind, *script, budget=10):
        replies.extend(script)
        url = f"http://127.0.0.1:{server.server_port}/w/api.php"
        return kind(Client("test", url, tmp_path, budget, pause=0.5, sleep=waits.append)), requests, waits

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield service
        server.shutdown()


def test_it_backs_off_for_as_long_as_it_is_asked_and_then_caches_the_reply(service):
    lagged = (200, {"Retry-After": "5"}, {"error": {"code": "maxlag"}})
    wiki, requests, waits = service(
        MediaWiki, (429, {"Retry-After": "30"}, ""), lagged, (503, {}, ""), (200, {}, FOUND)
    )
    found = wiki.search(["herbs"], 10)
    assert [snippet.text for snippet in found] == ["herbs & <b>"]
    assert found[0].source.endswith("/w/index.php?curid=7")
    assert wiki.search(["herbs"], 10) == found
    assert (len(requests), waits) == (4, [0, 30, 5, 8])


def test_the_budget_counts_requests_and_not_cached_replies(service):
    wiki, _, waits = service(MediaWiki, (200, {}, FOUND), (200, {}, FOUND), budget=2)
    for word in ("a", "a", "b", "a"):
        wiki.search([word], 10)
    with pytest.raises(OutOfBudget):
        wiki.search(["c"], 10)
    assert waits == [0, 0.5]


@pytest.mark.parametrize(
    ("kind", "replies", "message"),
    [
        (SearXNG, [(403, {}, "Forbidden")], "status 403.*allows replies in JSON"),
        (
            SearXNG,
            [(200, {}, {"results": [], "unresponsive_engines": [["a", "timeout"]]})] * 4,
            "engines did not respond",
        ),
        (MediaWiki, [(200, {}, "<html>")], "did not answer in JSON"),
        (MediaWiki, [(200, {}, {"error": {"code": "x", "info": "Search is off."}})], "Search is off"),
        (MediaWiki, [(302, {"Location": "/elsewhere"}, "")], "status 302"),
        (MediaWiki, [(429, {"Retry-After": "3600"}, "")], "not answering"),
    ],
)
def test_an_error_is_named_and_not_cached(service, tmp_path, kind, replies, message):
    source, requests, _ = service(kind, *replies)
    with pytest.raises(InputError, match=message):
        source.search(["herbs"], 10)
    assert (len(requests), list(tmp_path.iterdir())) == (len(replies), [])


def test_a_word_cannot_bring_an_operator_into_a_query(service):
    source, requests, _ = service(SearXNG, (200, {}, {"results": []}))
    assert source.search(['a" OR !engine :fr', "", "b*"], 10) == []
    assert requests[0]["q"] == '"a OR engine fr" "b"'


def test_the_corpus_gives_the_sentences_that_hold_every_phrase(tmp_path):
    index_shard(
        shard_of(tmp_path, "Herbs such as sage grow. Sage is a herb.\nUse NEAR* herbs, such as dill."),
        tmp_path / "index",
    )
    source = CorpusSource([IndexedShard(tmp_path / "index", "line {}".format)])
    assert source.search(["such as", "sage"], 5) == [("Herbs such as sage grow.", "line 1")]
    assert source.search(['NEAR* "herbs'], 5) == [("Use NEAR* herbs, such as dill.", "line 2")]
    assert (len(source.search(["herbs"], 1)), source.search(["?"], 5)) == (1, [])
