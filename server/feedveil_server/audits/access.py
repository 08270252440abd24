"""The token that opens stored audits, and the one-time codes that hand it out.

Both are files in a folder that only the user can open, so whoever shows a code has been at that user's terminal, or at
an extension that is paired already.
"""

import hashlib
import secrets
import time
from pathlib import Path

from filelock import FileLock

from feedveil_server.audits.faults import explained
from feedveil_server.home import data_folder, private_folder
from feedveil_server.saving import save

CODE_MINUTES = 10
BAD_CODE = "That code is wrong, used or too old. Run feedveil pair for a new one."
# No 0, 1, I, L or O, which are misread.
_CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_CODE_LENGTH = 10


def token() -> str:
    with explained(data_folder()):
        path = _token_path()
        if not path.exists():
            with FileLock(path.with_suffix(".lock")):
                if not path.exists():
                    _write_token(path)
        return path.read_text(encoding="ascii", errors="ignore").strip() or _write_token(path)


def is_token(candidate: str) -> bool:
    return secrets.compare_digest(candidate.encode(errors="replace"), token().encode())


def revoke() -> None:
    """Unpairs every extension and signs every browser out."""
    with explained(data_folder()):
        _write_token(_token_path())
        for path in private_folder("access").glob("*.code"):
            path.unlink(missing_ok=True)


def new_code() -> str:
    token()  # A full disk is reported now, and not once the code has been used up.
    letters = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
    with explained(data_folder()):
        for path in private_folder("access").glob("*.code"):
            if not _is_fresh(path):
                path.unlink(missing_ok=True)
        _code_path(letters).touch(mode=0o600)
    return f"{letters[:5]}-{letters[5:]}"


def redeem(code: str) -> bool:
    """True once for a fresh code, in any letter case and spacing."""
    with explained(data_folder()):
        path = _code_path("".join(letter for letter in code.upper() if letter in _CODE_LETTERS))
        fresh = _is_fresh(path)
        try:
            path.unlink()
        except FileNotFoundError:
            return False
    return fresh


def _token_path() -> Path:
    return private_folder("access") / "token"


def _code_path(letters: str) -> Path:
    return private_folder("access") / f"{hashlib.sha256(letters.encode()).hexdigest()}.code"


def _is_fresh(path: Path) -> bool:
    try:
        return time.time() - path.stat().st_mtime < CODE_MINUTES * 60
    except FileNotFoundError:
        return False


def _write_token(path: Path) -> str:
    new = secrets.token_hex(32)
    save(path, [new.encode()], private=True)
    return new
