"""Chromium's signed package format (components/crx_file/crx3.proto), which a forced install needs."""

import hashlib
import struct
from pathlib import Path

from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import padding, rsa

from feedveil import FeedveilError
from feedveil_server.saving import save


def extension_id(public_key: bytes) -> str:
    """Chromium's name for the extension with this DER public key: half its SHA-256, in the letters a to p."""
    return hashlib.sha256(public_key).hexdigest()[:32].translate(str.maketrans("0123456789abcdef", "abcdefghijklmnop"))


class Signer:
    """Keeps its key in `key_file`: another key would give another extension, without the PIN and settings."""

    def __init__(self, key_file: Path) -> None:
        if not key_file.exists():
            _create_key(key_file)
        try:
            key = serialization.load_pem_private_key(key_file.read_bytes(), password=None)
        except (ValueError, TypeError):
            key = None
        if not isinstance(key, rsa.RSAPrivateKey):
            raise FeedveilError(f"{key_file} is damaged. Restore it, or delete it and set the PIN again afterwards.")
        self._key = key
        self._public_key = key.public_key().public_bytes(
            serialization.Encoding.DER, serialization.PublicFormat.SubjectPublicKeyInfo
        )
        self.extension_id = extension_id(self._public_key)

    def pack(self, archive: bytes) -> bytes:
        signed_data = _field(1, hashlib.sha256(self._public_key).digest()[:16])
        message = b"CRX3 SignedData\0" + struct.pack("<I", len(signed_data)) + signed_data + archive
        signature = self._key.sign(message, padding.PKCS1v15(), hashes.SHA256())
        header = _field(2, _field(1, self._public_key) + _field(2, signature)) + _field(10000, signed_data)
        return b"Cr24" + struct.pack("<II", 3, len(header)) + header + archive


def _create_key(key_file: Path) -> None:
    pem = rsa.generate_private_key(public_exponent=65537, key_size=2048).private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    save(key_file, [pem], private=True)


def _field(number: int, value: bytes) -> bytes:
    """A length-delimited protocol buffer field."""
    return _varint(number << 3 | 2) + _varint(len(value)) + value


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 0x80 else bytes([number & 0x7F | 0x80]) + _varint(number >> 7)
