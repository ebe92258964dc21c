"""When two addresses name the same page."""

import re
from contextlib import suppress
from typing import NamedTuple

from ada_url import URL

from ..errors import InvalidInputError, TooLargeError
from .folding import tidy

MAX_ADDRESS_BYTES = 4096

_TRACKING = re.compile(r"(?:utm_[a-z]+|fbclid|gclid|msclkid|mc_eid|igshid)(?:=|\Z)")
_HOST = re.compile(r"[\w.-]+|\[[0-9a-f:]+\]")


class Address(NamedTuple):
    shown: str
    """As it was given, but for a user name and password."""
    page: str
    site: str


def parse_address(url: str) -> Address:
    try:
        parsed = URL(url)
    except ValueError:
        raise InvalidInputError(
            f"{url[:80]!r} is not a full address. Write it as https://example.com/page."
        ) from None
    if parsed.username or parsed.password or tidy(url) != url:
        parsed.username = parsed.password = ""
        url = parsed.href
    if len(url.encode()) > MAX_ADDRESS_BYTES:
        raise TooLargeError(f"The address {url[:60]}… is over {MAX_ADDRESS_BYTES:,} bytes.")
    # "#/inbox" and "#!/inbox" are routes of a single-page app. Other fragments are mere places.
    if not parsed.hash.startswith(("#/", "#!")):
        parsed.hash = ""
    kept = "&".join(pair for pair in parsed.search[1:].split("&") if not _TRACKING.match(pair))
    parsed.search = f"?{kept}" if kept else ""
    return Address(url, parsed.href, parsed.hostname.removeprefix("www."))


def parse_site(typed: str) -> Address:
    """From a host's name, or any address on it."""
    with suppress(InvalidInputError):
        address = parse_address(typed if "://" in typed else f"https://{typed.strip()}")
        if _HOST.fullmatch(address.site) and not typed.startswith(("/", ".")):
            return address
    raise InvalidInputError(f"{typed[:80]!r} is not a site. Write it as example.com.")
