"""Keeps authors' names out of an audit, and out of the links and ids that would repeat them."""

import hmac
import re
from urllib.parse import unquote

_X_POST = re.compile(r"https://(?:\w+\.)?(?:x|twitter)\.com/[^/]+/status/(\d+)")
_MASTODON_POST = re.compile(r"(https?://[^/]+)/(?:deck/)?(?:@[^/]+|users/[^/]+/statuses)/(\d+)$")
_PROFILE_PATH = re.compile(r"/(?:@|(?:profile|users?|u)/)")


def pseudonym(salt: bytes, site: str | None, author: str) -> str:
    """The same for one author throughout an audit, and different in every other audit."""
    return "author-" + hmac.digest(salt, f"{site}\n{_handle(author)}".encode(), "sha256").hex()[:12]


def anonymous_link(link: str, author: str | None) -> str | None:
    """A link to the same post without the author's name, or None where the site has no such link."""
    if match := _X_POST.match(link):
        return f"https://x.com/i/status/{match[1]}"
    if match := _MASTODON_POST.match(link):
        return f"{match[1]}/web/statuses/{match[2]}"
    parts = re.split(r"[/?#&=]", unquote(link).casefold())
    if _PROFILE_PATH.search(link) or (author and _handle(author) in [*parts, *parts[2].split(".")]):
        return None
    return link


def anonymous_id(post_id: str) -> str:
    """Bluesky's and Mastodon's ids are addresses that start with the author."""
    return post_id.rstrip("/").rpartition("/")[2]


def _handle(author: str) -> str:
    return author.strip().casefold().removeprefix("@").removeprefix("u/")
