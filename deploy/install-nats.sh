#!/bin/sh
# Puts nats-server into the folder given, unless the machine already has one.
# Debian's package is unpacked, not installed: installing it starts a service on every interface.
set -eu
mkdir -p "$1"
bin=$(cd "$1" && pwd)
PATH="$bin:$PATH:/usr/sbin"
command -v nats-server >/dev/null && exit 0

has() { command -v "$1" >/dev/null; }
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

from_apt() {
    apt-get download -qq nats-server 2>/dev/null && return
    if [ "$(id -u)" = 0 ]; then apt-get update -qq; else sudo apt-get update -qq; fi
    apt-get download -qq nats-server
}

if has apt-get && from_apt; then
    dpkg -x nats-server*.deb .
    cp usr/*bin/nats-server "$bin/"
elif has brew; then
    brew install nats-server
elif has micromamba; then
    micromamba create -q -y -p "$work/env" -c conda-forge nats-server
    cp env/bin/nats-server "$bin/"
else
    echo "Install nats-server 2.9 or later (https://nats.io/download/) and put it on PATH." >&2
    exit 1
fi
