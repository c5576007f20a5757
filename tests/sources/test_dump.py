import bz2
import gzip
from contextlib import closing

import py7zr
import pytest
from loremaster.contracts.errors import SourceError
from loremaster.sources import dump, export
from loremaster.sources.dump import Dump
from wikis import BASE, TARN, export_xml, write_export

XML = export_xml({**TARN, "Caf\u00e9 Ost": "The caf\u00e9 is in [[the_Marsh]]."})


def seven_zip(path):
    with py7zr.SevenZipFile(path, "w") as archive:
        archive.writestr("Read me.", "notes.txt")
        archive.writestr(XML, "wiki.xml")
    return path.read_bytes()


PACKINGS = {
    "gz": lambda path: gzip.compress(XML.encode()),
    "bz2": lambda path: bz2.compress(XML.encode()),
    "7z": seven_zip,
    "xml": lambda path: XML.encode(),
}
ENCODINGS = {
    "bom": lambda path: XML.encode("utf-8-sig"),
    "utf16": lambda path: XML.encode("utf-16"),
    "cp1252": lambda path: XML.encode("cp1252"),
    "crlf": lambda path: ("\n<?xml version='1.0'?>\n" + XML).replace("\n", "\r\n").encode(),
}


def text_of(source, title):
    return source.parse(title, source.fetch(title).raw).text


def opened(folder, data):
    (folder / "export").write_bytes(data)
    return closing(Dump(str(folder / "export"), folder / "indexes"))


@pytest.mark.parametrize("form", [*PACKINGS, *ENCODINGS])
def test_every_form_of_an_export_reads_alike(tmp_path, form):
    with opened(tmp_path, (PACKINGS | ENCODINGS)[form](tmp_path / "packed")) as source:
        assert text_of(source, "Caf\u00e9 Ost") == "Caf\u00e9 Ost\nThe caf\u00e9 is in the Marsh.\n"
        assert source.site.pages == len(TARN)


@pytest.mark.parametrize("form", PACKINGS)
def test_a_truncated_export_is_named_and_leaves_no_index(tmp_path, form):
    data = PACKINGS[form](tmp_path / "packed")
    with pytest.raises(SourceError, match="truncated"):
        opened(tmp_path, data[: len(data) // 2])
    assert list((tmp_path / "indexes").iterdir()) == []


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "holds no XML"),
        (b"Eel pie: take two eels.", "not a MediaWiki export"),
        (b"<html><body/></html>", "starts <html>"),
        (b"<mediawiki></mediawiki>", "no articles"),
        (b"<mediawiki><page></mediawiki>", "damaged"),
        (b'<!DOCTYPE a [<!ENTITY b "c">]><mediawiki/>', "entities"),
        (b"<mediawiki>" + b"<a>" * 50, "deeper than 32"),
    ],
)
def test_what_is_not_an_export_is_refused_with_the_reason(tmp_path, data, message):
    with pytest.raises(SourceError, match=message):
        opened(tmp_path, data)


def test_an_oversized_page_is_refused(tmp_path):
    text = "a" * (export.MAX_REVISION_CHARACTERS + (1 << 20))
    with pytest.raises(SourceError, match="over 16 MB"):
        opened(tmp_path, gzip.compress(export_xml({"Big": text}).encode(), 1))


def test_the_index_is_built_once_for_the_same_bytes(tmp_path, monkeypatch):
    built = []
    build = dump.build_index
    monkeypatch.setattr(dump, "build_index", lambda *a: built.append(build(*a)))
    for name, pages in (("a.xml", TARN), ("b.xml", TARN), ("a.xml", {"New": "Text."})):
        Dump(write_export(tmp_path, pages, name), tmp_path / "indexes").close()
    assert len(built) == 2


def test_a_damaged_index_is_built_again(tmp_path):
    with opened(tmp_path, XML.encode()):
        (index,) = (tmp_path / "indexes").glob("*.sqlite")
    index.write_bytes(index.read_bytes()[:20_000])
    with opened(tmp_path, XML.encode()) as source:
        assert source.find("tarn") == ["Tarn"]


def test_links_search_and_categories_see_through_redirects(tmp_path):
    with opened(tmp_path, XML.encode()) as source:
        assert "Caf\u00e9 Ost" in source.backlinks("Tarn")
        assert source.outline("the Marsh").redirects == ("The Marsh",)
        assert source.members("provinces") == ["Saltmere", "Tarn"]
        assert source.search("band of smugglers", 5) == ["Ash Oar"]
        assert source.search('" OR NEAR( *', 5) == []
        assert source.find("CAFE ost") == ["Caf\u00e9 Ost"]
        assert source.locate(BASE + "Caf%C3%A9_Ost").title == "Caf\u00e9 Ost"
        assert source.locate("https://elsewhere.invalid/wiki/Tarn") is None


def test_a_redirect_loop_leads_nowhere(tmp_path):
    pages = {"A": "#REDIRECT [[B]]", "B": "#REDIRECT [[A]]", "C": "Text."}
    with opened(tmp_path, export_xml(pages).encode()) as source:
        assert source.locate("A") is None


def test_the_newest_revision_and_double_redirects_in_the_sample(tmp_path):
    with closing(Dump("sample", tmp_path)) as source:
        assert "dwarf" not in text_of(source, "Gryan Stoutmantle").lower()
        assert source.locate("VC").title == "Deadmines"
        assert source.locate("Talk:Westfall") is None
