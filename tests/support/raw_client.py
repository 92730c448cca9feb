"""A network client for tests, which shares no code with the real one."""

import json
import socket
import ssl
from contextlib import suppress
from ssl import SSLContext

GUEST = {"name": "Ann", "bot": None, "colour": "blue", "symbol": "circle", "picture": "fox"}
EVENING_GUEST = GUEST | {"bot": "+evening"}


class RawClient:
    """A guest that writes the protocol's JSON directly, over Python's own TLS.

    `bytes` holds every byte that it has received, and `messages` the decoded messages.
    """

    def __init__(self, invitation, wait):
        """Connect and shake hands. `wait(condition)` must run the host until that holds."""
        context = SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        plain = socket.create_connection((invitation.address, invitation.port))
        plain.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        plain.setblocking(False)
        self.socket = context.wrap_socket(plain, do_handshake_on_connect=False)
        self.invitation, self.wait = invitation, wait
        self.bytes, self.messages, self.closed, self._parsed_length = b"", [], False, 0
        wait(self._try_handshake)

    def _try_handshake(self):
        with suppress(ssl.SSLWantReadError):
            self.socket.do_handshake()
            return True
        return False

    def send(self, kind, **fields):
        data = json.dumps({"type": kind, **fields}).encode()
        self.socket.sendall(len(data).to_bytes(4) + data)

    def hello(self, ticket, **fields):
        """Send a hello, whose ticket is the given character repeated, and return this client."""
        usual = {"version": 1, "secret": self.invitation.secret, "guest": GUEST}
        self.send("hello", ticket=ticket * 32, **usual | fields)
        return self

    def poll(self):
        """Read what has arrived, without blocking."""
        try:
            while data := self.socket.recv(2**16):
                self.bytes += data
            self.closed = True
        except ssl.SSLWantReadError:
            pass
        except OSError:
            self.closed = True
        while (start := self._parsed_length + 4) <= len(self.bytes):
            end = start + int.from_bytes(self.bytes[self._parsed_length : start])
            if end > len(self.bytes):
                break
            self.messages.append(json.loads(self.bytes[start:end]))
            self._parsed_length = end

    def received(self, kind):
        """Return every message of this type that has arrived."""
        self.poll()
        return [each for each in self.messages if each["type"] == kind]

    def wait_for(self, kind, **wanted):
        """Wait until the latest message of this type has these fields, and return it."""
        self.wait(lambda: any(wanted.items() <= m.items() for m in self.received(kind)[-1:]))
        return self.received(kind)[-1]

    def take_refusal(self):
        """Wait for a refusal and return its reason. All refusals so far are then forgotten."""
        why = self.wait_for("refusal")["why"]
        self.messages = [each for each in self.messages if each["type"] != "refusal"]
        return why
