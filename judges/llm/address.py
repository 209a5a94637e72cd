"""Facts about a server's address."""

from urllib.parse import urlsplit


def is_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        parts.port  # noqa: B018 - raises on a port that is no number
    except ValueError:
        return False
    return parts.scheme in ("http", "https") and bool(parts.hostname) and url.isprintable() and " " not in url


def is_loopback(url: str) -> bool:
    """Whether the address is plainly this machine. Anything that two URL parsers might read differently is not."""
    if not is_address(url) or "@" in url or "\\" in url:
        return False
    return urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")


def host_of(url: str) -> str:
    """The host and port, without any password."""
    return urlsplit(url).netloc.rpartition("@")[2]
