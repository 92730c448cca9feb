"""The host's private file. It lies beside the match's file, which never holds any of it."""

import datetime
import hashlib
import secrets
import ssl
from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from model.files.data_files import read_data_file, write_data_file
from model.files.matches import host_config_path
from model.net.invitation import Invitation
from model.net.messages import Ticket
from model.net.room_state import RoomState

FORMAT = 1


class HostConfig(Struct, forbid_unknown_fields=True):
    """What a host needs to host a match again with the same invitation and the same guests."""

    bind: str  # the address to listen on
    address: str  # the address in the invitation
    port: Annotated[int, Meta(ge=0, lt=2**16)]
    secret: Ticket
    key: str  # the certificate's private key, as PEM
    certificate: Annotated[str, Meta(pattern="^-----BEGIN CERTIFICATE-----")]
    company: RoomState  # the room's seats, chat, turn clock and evening

    @property
    def invitation(self) -> Invitation:
        fingerprint = hashlib.sha256(ssl.PEM_cert_to_DER_cert(self.certificate)).hexdigest()
        return Invitation(self.address, self.port, self.secret, fingerprint)


def new_host_config(bind: str, address: str, port: int, room_state: RoomState) -> HostConfig:
    """Return a configuration with a new secret, key and self-signed certificate."""
    from cryptography import x509  # slow to load, and only a host needs it
    from cryptography.hazmat.primitives import hashes, serialization
    from cryptography.hazmat.primitives.asymmetric import ec

    key, pem = ec.generate_private_key(ec.SECP256R1()), serialization.Encoding.PEM
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Gridwright")])
    # Guests check only the certificate's fingerprint, so its dates do not matter.
    dates = (datetime.datetime(year, 1, 1, tzinfo=datetime.UTC) for year in (2020, 2120))
    builder = x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
    signed = (
        builder.not_valid_before(next(dates))
        .not_valid_after(next(dates))
        .sign(key, hashes.SHA256())
    )
    plain = serialization.PrivateFormat.TraditionalOpenSSL, serialization.NoEncryption()
    texts = key.private_bytes(pem, *plain).decode(), signed.public_bytes(pem).decode()
    return HostConfig(bind, address, port, secrets.token_hex(16), texts[0], texts[1], room_state)


def save_host_config(config: HostConfig, match_path: Path) -> None:
    """Write the host's file beside a match's, readable only by its owner."""
    write_data_file(host_config_path(match_path), config, FORMAT, private=True)


def load_host_config(match_path: Path) -> HostConfig | None:
    """Read the host's file beside a match's. Return None if there is none."""
    return read_data_file(host_config_path(match_path), HostConfig, "host's file", FORMAT)
