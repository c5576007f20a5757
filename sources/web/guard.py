"""Which addresses may be fetched.

A page or a model can name any address, and the fleet may stand inside a private network.
"""

import ipaddress
import socket
from collections.abc import Callable, Collection

import httpx

from ...contracts.errors import AddressRefused, Unavailable

Resolver = Callable[[str], list[str]]
_EMBEDDING = (ipaddress.ip_network("64:ff9b::/96"), ipaddress.ip_network("::/96"))
"""IPv6 addresses whose last four bytes are an IPv4 address."""


def system_resolver(host: str) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


def parse(address: str) -> httpx.URL:
    try:
        url = httpx.URL(address)
        host = url.host
    except (httpx.InvalidURL, ValueError):
        raise AddressRefused(f"{address[:200]} is not a valid address.") from None
    if url.scheme not in ("http", "https") or not host:
        raise AddressRefused(f"{address[:200]} was not fetched: only http and https are.")
    if url.userinfo:
        raise AddressRefused(f"An address on {host} holds a user name or a password.")
    return url


def place(url: httpx.URL) -> str:
    """The host, with its port unless that is the usual one. To name one port opens no other."""
    return url.netloc.decode()


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address.partition("%")[0])
    if isinstance(ip, ipaddress.IPv6Address):
        inner = ipaddress.IPv4Address(int(ip) & 0xFFFFFFFF)
        embedded = any(ip in network for network in _EMBEDDING)
        ip = ip.ipv4_mapped or ip.sixtofour or (inner if embedded else ip)
    site_local = isinstance(ip, ipaddress.IPv6Address) and ip.is_site_local
    return ip.is_global and not ip.is_multicast and not site_local


def vet(url: httpx.URL, named: Collection[str], resolve: Resolver) -> str | None:
    """The IP address to connect to, so that the name can't lead elsewhere a moment later.

    None for a host that the user named, which may be anywhere.
    """
    if place(url) in named:
        return None
    try:
        addresses = [str(ipaddress.ip_address(url.host))]
    except ValueError:
        try:
            addresses = resolve(url.raw_host.decode())
        except (OSError, UnicodeError):
            addresses = []
    if not addresses:
        raise Unavailable(f"The name {url.host} could not be resolved.")
    if not all(map(is_public, addresses)):
        raise AddressRefused(
            f"{place(url)} is a private, loopback or link-local host, "
            "and was not named as a source."
        )
    return min(addresses, key=lambda address: ":" in address)
