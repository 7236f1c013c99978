"""Reading OpenSSH's authorized_keys, of which a .pub file is the one-line case."""

import re
from base64 import b64decode, b64encode
from contextlib import suppress

from parlour.core.errors import ParlourError
from parlour.core.text import printable
from parlour.store.hall.members import Device

_LONGEST_LABEL = 40
_QUOTED = re.compile(r'"(?:\\.|[^"\\])*"')  # an option's value, which may hold anything
# A key's type, its base64 and its comment, after any options. Certificates are keys of no device.
_KEY = re.compile(r"(?:\S+\s+)??((?:sk-)?(?:ssh|ecdsa)-(?!\S*-cert-)\S+)\s+(\S+)\s*(.*)")


def read_keys(text: str) -> list[Device]:
    """The keys in a file, without options, since a hall gives only games. An error names its line."""
    if "PRIVATE KEY-----" in text or text.startswith("PuTTY-User-Key-File"):
        raise ParlourError("this is a private key; give the public one, whose name ends in .pub")
    if "BEGIN SSH2 PUBLIC KEY" in text:
        raise ParlourError("this key is in PuTTY's form; `ssh-keygen -i -f FILE` prints it in OpenSSH's")
    devices = []
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if line and not line.startswith("#") and not _is_authority(line):
            if not (device := _device(line)):
                raise ParlourError(f"line {number}: this is not a whole public key, as ssh-keygen writes one")
            devices.append(device)
    if not devices:
        raise ParlourError("it holds no public key")
    return devices


def _is_authority(line: str) -> bool:
    """Whether a line holds a certificate authority's key, which signs other people's."""
    options = _QUOTED.sub("", line).split() or [""]
    return "cert-authority" in options[0].lower().split(",")


def _device(line: str) -> Device | None:
    if not (found := _KEY.fullmatch(_QUOTED.sub("", line))):
        return None
    kind, data, comment = found.groups()
    with suppress(ValueError):
        blob = b64decode(data, validate=True)
        if _is_whole(blob, kind):
            key = f"{kind} {b64encode(blob).decode()}"
            return Device(key, printable(comment)[:_LONGEST_LABEL])
    return None


def _is_whole(blob: bytes, kind: str) -> bool:
    """Whether a key is its type and more fields, each behind four bytes of length (RFC 4253, 6.6)."""
    fields = []
    at = 0
    while at < len(blob):
        end = at + 4 + int.from_bytes(blob[at : at + 4])
        fields.append(blob[at + 4 : end])
        at = end
    return at == len(blob) and len(fields) > 1 and fields[0] == kind.encode()
