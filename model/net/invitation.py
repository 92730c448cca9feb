"""The line of text that a host gives to friends so that they can join."""

import re
from dataclasses import dataclass

from model.core.errors import Refused

_HOST_PATTERN = r"\[[0-9a-f:.]{2,45}\]|[a-z0-9][a-z0-9.-]{0,252}"
_INVITATION_PATTERN = re.compile(
    rf"gridwright://({_HOST_PATTERN}):(\d{{1,5}})/([0-9a-f]{{32}})/([0-9a-f]{{64}})"
)


@dataclass(frozen=True)
class Invitation:
    """Where a host is, the secret that lets a guest in, and how a guest recognises the host."""

    address: str
    port: int
    secret: str
    fingerprint: str  # SHA-256 of the host's certificate

    @property
    def endpoint(self) -> str:
        """The address and port as in a URL."""
        return (
            f"[{self.address}]:{self.port}"
            if ":" in self.address
            else f"{self.address}:{self.port}"
        )

    def __str__(self) -> str:
        return f"gridwright://{self.endpoint}/{self.secret}/{self.fingerprint}"


def is_invitation(text: str) -> bool:
    """Return whether the text seems to hold an invitation, whole or not."""
    return "gridwright://" in text.lower()


def parse_invitation(text: str) -> Invitation:
    """Find the invitation in a text, even if it was wrapped or quoted, or raise `Refused`."""
    found = _INVITATION_PATTERN.search(re.sub(r"[\s>\u200b\xad]", "", text[:10_000]).lower())
    if not found or not 0 < int(found[2]) < 2**16:
        cause = "it is cut or changed" if is_invitation(text) else "one begins with gridwright://"
        raise Refused(f"that is not a whole invitation: {cause}")
    return Invitation(found[1].strip("[]"), int(found[2]), found[3], found[4])
