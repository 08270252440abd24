import pytest

from feedveil_server.audits.pseudonyms import anonymous_id, anonymous_link, pseudonym


@pytest.mark.parametrize(
    ("link", "anonymous"),
    [
        ("https://twitter.com/wren/status/12/photo/1", "https://x.com/i/status/12"),
        ("https://social.example/@wren@other.example/12", "https://social.example/web/statuses/12"),
        ("https://social.example/users/wren/statuses/12", "https://social.example/web/statuses/12"),
        ("https://bsky.app/profile/did:plc:abc/post/3k", None),
        ("https://www.reddit.com/user/wren/comments/a1/title/", None),
        ("https://wren.blog.example/12", None),
        ("https://forum.example/post?by=Wren", None),
        ("https://news.ycombinator.com/item?id=12", "https://news.ycombinator.com/item?id=12"),
    ],
)
def test_a_link_never_names_the_author(link, anonymous):
    assert anonymous_link(link, "@wren") == anonymous


def test_an_id_never_names_the_author():
    assert anonymous_id("at://did:plc:abc/app.bsky.feed.post/3k") == "3k"


def test_one_author_has_one_pseudonym_a_site():
    assert pseudonym(b"salt", "x", "@Wren") == pseudonym(b"salt", "x", "wren") != pseudonym(b"salt", "reddit", "wren")
