"""A stand-in for the publisher's API and its files, on loopback. All of its text is made up."""

import io
import json

from hosts import Host
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

DATASLATE = """BALANCE DATASLATE
VERSION 9.1
Welcome, commanders of every stripe and allegiance.
This update reduces the range of the Ember Lance to 18 inches for
every army that fields it. Changes are highlighted in red.
NECRONS
The Obsidian Court detachment can no longer return destroyed
models in the Fight phase.
ORKS
Scrap Riders now cost 95 points for three models.
Copyright Example Games Ltd 2026, with all new rights reserved."""


def pdf(*pages, password=None):
    writer = PdfWriter()

    def names(**values):
        return DictionaryObject(
            {
                NameObject(f"/{k}"): NameObject(v) if isinstance(v, str) else v
                for k, v in values.items()
            }
        )

    for text in pages:
        page, stream = writer.add_blank_page(595, 842), DecodedStreamObject()
        font = names(Type="/Font", Subtype="/Type1", BaseFont="/Helvetica")
        page[NameObject("/Resources")] = names(Font=names(F1=font))
        lines = " ".join(f"<{line.encode('latin-1').hex()}> Tj T*" for line in text.splitlines())
        stream.set_data(f"BT /F1 11 Tf 14 TL 50 790 Td {lines} ET".encode())
        page.replace_contents(stream)
    if password:
        writer.encrypt(password)
    writer.write(data := io.BytesIO())
    return data.getvalue()


class Publisher(Host):
    def __init__(self, per_page=100, first_page=0):
        super().__init__(self.reply)
        self.hits, self.files = {}, {}
        self.per_page, self.first_page = per_page, first_page
        self.api = f"{self.url}/api/search/downloads/"

    def offer(self, title, day, file, body=None):
        entry = {"title": title, "created_at": "01/01/2025", "last_updated": day, "file": file}
        self.hits[title] = {"title": title, "download_categories": [], "id": entry}
        self.files[f"/{file}"] = pdf(f"This is the {day} text of {file}.") if body is None else body

    def reply(self, request):
        if request.route != "/api/search/downloads/":
            body = self.files.get(request.route)
            return body if body is None or isinstance(body, tuple) else (200, {}, body)
        hits, size = list(self.hits.values()), self.per_page
        asked = json.loads(request.posted).get("page", self.first_page)
        at = 0 if self.first_page is None else (asked - self.first_page) * size
        return json.dumps({"hits": hits[at : at + size], "totalPages": -(-len(hits) // size)})

    @property
    def fetched(self):
        return [route for route in self.routes if route.endswith(".pdf")]
