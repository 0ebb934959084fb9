import json

import pytest

from core.refusals import Refusal
from game.models import Picture
from game.pictures import credits_csv
from game.pictures.credits import TEXTS, tidy

CAFE = "trips/Cafe\u0301.JPG"
FILES = [CAFE, "a/cat.png", "b/cat.png"]


@pytest.fixture
def read(tmp_path):
    def from_text(text, encoding="utf-8"):
        (tmp_path / "credits.csv").write_bytes(text.encode(encoding))
        return credits_csv.read(tmp_path / "credits.csv", FILES)

    return from_text


@pytest.mark.parametrize(
    "text",
    [
        'file,author\ntrips/Café.JPG,"Ash, Zoë"',
        "\ufeffFile Name;Photographer\r\ntrips\\Café.JPG;Ash, Zoë\r\n;\r\n",
        "sep=;\nPhoto;;\n\n AUTHOR ; File ;\rAsh, Zoë ; café.jpg;",
        'file\tauthor\nC:\\Users\\Zoë\\trips\\Café.JPG\t"Ash,\nZoë"',
        'file, author\n./trips/Café, "Ash, Zo\0ë"',
    ],
)
def test_csv_is_read_however_it_was_saved(read, text):
    assert read(text) == ({CAFE: {"author": "Ash, Zoë"}}, [])


def test_whatever_is_left_out_is_named(read):
    found, notes = read("file,link,year\ncat.png,,\ndog.png,,\na/cat.png,javascript:alert(1),2020\n")
    assert list(found) == ["a/cat.png"]
    assert notes == [
        'credits.csv: left out the column "year"',
        'credits.csv line 2: left out, as "cat.png" could be a/cat.png or b/cat.png',
        'credits.csv line 3: left out, as "dog.png" is not in the folder',
        "credits.csv line 4: left out source_url, as it is no http(s) address, or a very long one",
    ]


@pytest.mark.parametrize(
    ("text", "encoding", "message"),
    [
        ("file,author\nCafé.JPG,Zoë", "cp1252", "CSV UTF-8"),
        ("Café.JPG,Zoë", "utf-8", "needs a header row"),
        ("", "utf-8", "needs a header row"),
        ("file,author\nCafé.JPG,Ash, Zoë", "utf-8", "line 2 has more cells"),
        ('file,author\nCafé.JPG,"Zoë\na/cat.png,Al', "utf-8", "line 2 cannot be read"),
        ("file,author\nCafé.JPG,Zoë\ncafé,Al", "utf-8", "line 3 and credits.csv line 2"),
    ],
)
def test_csv_that_would_be_misread_is_refused(read, text, encoding, message):
    with pytest.raises(Refusal, match=message):
        read(text, encoding)


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        (" http://example.com/é a ", "http://example.com/%C3%A9%20a"),
        ("www.example.com/zoe", "https://www.example.com/zoe"),
        ("javascript://example.com/%0Aalert(1)", ""),
        ("http://[", ""),
        ("https://example.com/" + "a" * 300, ""),
    ],
)
def test_only_whole_web_links_are_kept(written, kept):
    assert tidy({"author_url": written})["author_url"] == kept


@pytest.mark.parametrize("letter", ["a", "я", "🦉", "x\u0301"])
def test_long_credit_fits_its_columns_and_a_socket_message(letter):
    links = dict.fromkeys(["author_url", "source_url", "licence_url"], "https://example.com/" + "a" * 280)
    credit = tidy(dict.fromkeys(TEXTS, letter * 5000) | links)
    Picture(key="k", **credit).clean_fields(exclude=["bank"])
    assert len(json.dumps(credit)) < 2000
    assert credit["author"].startswith(letter * 15)
