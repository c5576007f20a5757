#!/bin/sh
# Installs MediaWiki and Chromium for the tests, where apt can do so without a password.
# Elsewhere it says what is missing, and the tests that need it are skipped.
set -eu

wanted=""
if [ ! -f "${MEDIAWIKI_HOME:-/usr/share/mediawiki}/api.php" ] || ! php -m 2>/dev/null | grep -q sqlite; then
    # micro-httpd meets the package's need for a web server without starting one.
    wanted="mediawiki php-cli php-sqlite3 micro-httpd"
fi
{ command -v chromium || command -v chromium-browser || command -v google-chrome; } >/dev/null ||
    wanted="$wanted chromium"
[ -n "$wanted" ] || exit 0

sudo=""
[ "$(id -u)" = 0 ] || sudo="sudo -n"
if command -v apt-get >/dev/null && $sudo true 2>/dev/null; then
    echo "Installing for the tests: $wanted"
    $sudo apt-get update -qq
    # shellcheck disable=SC2086
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $wanted >/dev/null
else
    echo "Some tests will be skipped. They need: $wanted"
fi
