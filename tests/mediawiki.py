"""A real MediaWiki on loopback: Debian's package, on SQLite and PHP's own server."""

import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import httpx

HOME = Path(os.environ.get("MEDIAWIKI_HOME", "/usr/share/mediawiki"))
SETTINGS = """
$wgServer = 'http://127.0.0.1:' . getenv( 'WIKI_PORT' );
$wgPingback = false;
$wgUseInstantCommons = false;
$wgJobRunRate = 0;
$wgRateLimits = [];
$wgRightsText = 'CC BY-SA 4.0';
wfLoadExtensions( [ 'ParserFunctions' ] );
"""


def is_installed():
    return (HOME / "api.php").exists() and bool(shutil.which("php"))


class Wiki:
    def __init__(self, url):
        self.url = url

    def edit(self, title, text):
        form = {"action": "edit", "title": title, "text": text, "token": "+\\", "format": "json"}
        reply = httpx.post(f"{self.url}/api.php", data=form, timeout=120).json()
        assert reply["edit"]["result"] == "Success"

    def text(self, title):
        return httpx.get(
            f"{self.url}/index.php", params={"title": title, "action": "raw"}, timeout=120
        ).text


@contextmanager
def serving(export, folder):
    with socket.socket() as free:
        free.bind(("127.0.0.1", 0))
        port = free.getsockname()[1]
    env = os.environ | {"WIKI_PORT": str(port)}

    def maintain(script, *arguments):
        command = ["php", HOME / "maintenance" / script, *arguments]
        subprocess.run(command, env=env, check=True, capture_output=True)

    maintain(
        "install.php", "--dbtype", "sqlite", "--dbpath", folder, "--confpath", folder,
        "--scriptpath", "", "--server", "http://127.0.0.1", "--pass", os.urandom(12).hex(),
        "Sample Wiki", "Admin",
    )  # fmt: skip
    with (folder / "LocalSettings.php").open("a") as file:
        file.write(SETTINGS)
    env["MW_CONFIG_FILE"] = str(folder / "LocalSettings.php")
    maintain("importDump.php", "--quiet", export)
    command = ["php", "-d", "opcache.enable_cli=1", "-S", f"127.0.0.1:{port}", "-t", HOME]
    with subprocess.Popen(
        command, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    ) as php:
        try:
            for _ in range(300):
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.1)
            yield Wiki(f"http://127.0.0.1:{port}")
        finally:
            php.terminate()
