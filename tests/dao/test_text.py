import pytest

from dao.text import Wording, as_html, read_wording, write_wording


@pytest.mark.parametrize(
    ("markdown", "forbidden"),
    [
        ("<script>alert(1)</script>", "<script"),
        ("![x](https://example.com/x.png)", "<img"),
        ("[x](javascript:alert(1))", "<a"),
        ("[x](data:image/png;base64,AAAA)", "<a"),
        ("[x](/accounts/logout/)", "<a"),
        ('[x](https://example.com "a\\" onclick=\\"b")', '" onclick'),
        ("[a]: https://example.com\n\n[a] [a]", "<a"),
        ("## What it will do", "<h2"),
        (">" * 5000 + " deep", "<blockquote>\n" * 11),
    ],
    ids=range(9),
)
def test_markdown_makes_nothing_dangerous(markdown, forbidden):
    assert forbidden not in as_html(markdown)


def test_markdown_links_lend_no_trust():
    link = '<a href="https://example.com" rel="nofollow ugc noreferrer"><em>x</em></a>'
    assert as_html("[*x*](https://example.com)") == f"<p>{link}</p>\n"


def test_what_the_form_writes_is_read_back():
    written = write_wording("# 1 prize", "Two\n\nlines", "0x" + "aB" * 20)
    assert read_wording(written.encode()) == Wording("# 1 prize", "Two\n\nlines", is_cut=False)


def test_a_first_line_too_long_for_a_title_is_kept_in_the_description():
    assert read_wording(b"x" * 300) == Wording("x" * 99 + "…", "x" * 300, is_cut=False)


def test_a_title_cannot_turn_the_text_around_it():
    assert read_wording("Pay \u202eboB\x1b".encode()).title == "Pay boB"


def test_a_table_is_aligned_without_inline_styles_and_keeps_text_as_text():
    html = as_html("| Item | Cost |\n| --- | --: |\n| <b> | [x](javascript:1) |")
    assert all(each in html for each in ('<th class="align-right">Cost</th>', "<td>&lt;b&gt;</td>"))
    assert not any(each in html for each in ("style=", "<a"))


def test_a_small_text_cannot_become_a_huge_table():
    assert "<table" not in as_html("|a" * 1000 + "\n" + "|-" * 1000 + "\nx" * 2000)
