"""A real MediaWiki and a real searx on loopback, from Debian's packages. The searx asks that wiki and nothing else."""

import os
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from xml.sax.saxutils import escape

import httpx
import pytest
import yaml

MEDIAWIKI, SEARX = Path("/usr/share/mediawiki"), Path("/usr/bin/searx-run")
SEARX_SETTINGS = Path("/usr/share/doc/searx/examples/settings.yml")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@contextmanager
def _serving(command, url, **environment):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env={**os.environ, **environment}, **quiet) as process:
        try:
            while True:
                assert process.poll() is None, f"{command[0]} did not start"
                try:
                    httpx.get(url, timeout=30)
                    break
                except httpx.ConnectError:
                    time.sleep(0.1)
            yield url
        finally:
            process.kill()


@contextmanager
def mediawiki(folder, pages):
    if not MEDIAWIKI.exists():
        pytest.skip("Debian's mediawiki, php-cli and php-sqlite3 are not installed")
    port, settings = free_port(), folder / "LocalSettings.php"

    def maintain(script, *arguments):
        command = ["php", MEDIAWIKI / "maintenance" / script, *arguments]
        subprocess.run(command, env={**os.environ, "MW_CONFIG_FILE": str(settings)}, check=True, capture_output=True)

    places = [f"--dbpath={folder}", f"--confpath={folder}", f"--server=http://127.0.0.1:{port}", "--scriptpath="]
    maintain("install.php", "--dbtype=sqlite", *places, "--pass=not-a-real-password", "--skins=", "Kitchen", "Admin")
    with settings.open("a") as file:
        file.write(f"$wgPingback = false; $wgJobRunRate = 0; $wgCacheDirectory = '{folder}/cache';")
    body = "".join(
        f"<page><title>Page {n}</title><revision><text>{escape(text)}</text></revision></page>"
        for n, text in enumerate(pages)
    )
    (folder / "dump.xml").write_text(f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/">{body}</mediawiki>')
    maintain("importDump.php", folder / "dump.xml")
    maintain("rebuildtextindex.php")
    command = ["php", "-d", "opcache.enable_cli=1", "-S", f"127.0.0.1:{port}", "-t", MEDIAWIKI]
    with _serving(command, f"http://127.0.0.1:{port}/api.php", MW_CONFIG_FILE=str(settings)) as url:
        yield url


@contextmanager
def searx(folder, wiki):
    if not SEARX.exists():
        pytest.skip("Debian's searx is not installed")
    port = free_port()
    engine = {
        "name": "wiki",
        "engine": "json_engine",
        "shortcut": "w",
        "search_url": f"{wiki}?action=query&list=search&srwhat=text&format=json&srsearch={{query}}",
        "results_query": "query/search",
        "url_query": "title",
        "title_query": "title",
        "content_query": "snippet",
        "content_html_to_text": True,
        "enable_http": True,
        "timeout": 20,
    }
    settings = yaml.safe_load(SEARX_SETTINGS.read_text()) | {"engines": [engine], "enabled_plugins": []}
    settings["server"] |= {"port": port, "bind_address": "127.0.0.1", "secret_key": "for tests"}
    (folder / "searx.yml").write_text(yaml.safe_dump(settings))
    with _serving([SEARX], f"http://127.0.0.1:{port}/search", SEARX_SETTINGS_PATH=str(folder / "searx.yml")) as url:
        yield url
