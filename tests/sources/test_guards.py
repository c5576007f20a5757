"""With a stubbed resolver and transport: nothing here opens a connection."""

import gzip

import httpx
import pytest
from loremaster.contracts.errors import AddressRefused, PageTooLarge, Unavailable
from loremaster.contracts.jobs import Crawl
from loremaster.sources.html import furniture
from loremaster.sources.web.client import MAX_PAGE, Request, Web

PUBLIC = "93.184.216.34"
NAMES = {
    "wiki.example": [PUBLIC], "inside.example": ["10.0.0.7"], "both.example": [PUBLIC, "127.0.0.1"],
    "localhost": ["127.0.0.1"], "2130706433": ["127.0.0.1"], "0x7f.1": ["127.0.0.1"],
}  # fmt: skip


class Stream(httpx.SyncByteStream):
    def __init__(self, pieces):
        self.pieces = pieces

    def __iter__(self):
        yield from self.pieces


def get(address, *, named=(), status=200, headers=None, pieces=(b"ok",), sent=None):
    def answer(request):
        first = not sent
        sent.append(request)
        return httpx.Response(status if first else 200, headers=headers, stream=Stream(pieces))

    sent = [] if sent is None else sent
    web = Web(resolve=lambda host: NAMES.get(host, []), transport=httpx.MockTransport(answer))
    return web.get(address, Request(Crawl(pace=0, retries=0), named))


REFUSED = [
    "file:///etc/passwd", "ftp://wiki.example/", "javascript:alert(1)", "http://user:pw@wiki.example/",
    "http://localhost/", "http://127.0.0.1:8080/", "http://10.1.2.3/", "http://192.168.0.1/",
    "http://172.16.0.1/", "http://169.254.0.9/", "http://100.64.0.1/", "http://0.0.0.0/",
    "http://[::1]/", "http://[fe80::1]/", "http://[fd00::1]/", "http://[::ffff:127.0.0.1]/",
    "http://[64:ff9b::a00:1]/", "http://2130706433/", "http://0x7f.1/", "http://inside.example/",
    "http://both.example/",
]  # fmt: skip


@pytest.mark.parametrize("address", REFUSED)
def test_a_private_or_odd_address_is_refused_also_after_a_redirect(address):
    sent = []
    with pytest.raises(AddressRefused):
        get(address, sent=sent)
    assert sent == []
    with pytest.raises(Unavailable):
        get("https://wiki.example/", status=302, headers={"Location": address}, sent=sent)
    assert len(sent) == 1


def test_a_named_host_may_be_private_on_that_port_alone():
    assert get("http://inside.example:8080/a", named={"inside.example:8080"}).body == b"ok"
    with pytest.raises(AddressRefused):
        get("http://inside.example:22/", named={"inside.example:8080"})


def test_the_address_that_was_checked_is_the_one_connected_to():
    sent = []
    assert get("https://wiki.example/a", sent=sent).url == "https://wiki.example/a"
    (request,) = sent
    assert (request.url.host, request.headers["Host"]) == (PUBLIC, "wiki.example")
    assert request.extensions["sni_hostname"] == "wiki.example"


def test_a_page_past_the_limit_is_refused_without_being_read_to_its_end():
    read = []

    def endless():
        while True:
            read.append(1)
            yield b"x" * (1 << 20)

    with pytest.raises(PageTooLarge):
        get(
            "https://wiki.example/", headers={"Content-Length": str(MAX_PAGE + 1)}, pieces=endless()
        )
    assert read == []
    with pytest.raises(PageTooLarge):
        get("https://wiki.example/", pieces=endless())
    assert len(read) == 9


def test_the_limit_is_on_the_decompressed_size():
    packed = {"Content-Encoding": "gzip"}
    assert get("https://wiki.example/", headers=packed, pieces=[gzip.compress(b"ok")]).body == b"ok"
    with pytest.raises(PageTooLarge):
        get("https://wiki.example/", headers=packed, pieces=[gzip.compress(bytes(4 * MAX_PAGE))])


@pytest.mark.parametrize("depth", [furniture.MAX_NESTING, 100_000])
def test_deep_nesting_is_refused(depth):
    with pytest.raises(PageTooLarge):
        furniture.parse("<div>" * depth + "text")
