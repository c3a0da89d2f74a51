"""The secret pick in a form that a glance does not give away. It stops accidents, not cheats."""

import hashlib

from game.rules.model.actions import Secret
from game.rules.model.matchup import Matchup
from game.rules.model.state import State

_SALT = 8
# Hexadecimal in letters that no unit's id has, so that none seems to be there by chance.
_HEX, _LETTERS = "0123456789abcdef", "ghijklmnopqrstuv"


class SecretPickSeal:
    """Scrambles a secret pick as one bit for every unit, so that its length gives nothing away."""

    def __init__(self, matchup: Matchup) -> None:
        self._ids = list(State.blank(matchup).units)
        self._size = len(self._ids) // 8 + 1
        self._armies = repr([army.name for army in matchup.armies.values()]).encode()

    def close(self, secret: Secret) -> str:
        """Returns a secret pick as scrambled letters."""
        bits = sum(1 << place for place, id in enumerate(self._ids) if id in secret.units)
        salt = hashlib.shake_128(self._armies + bits.to_bytes(self._size)).digest(_SALT)
        scrambled = (bits ^ self._pad(salt)).to_bytes(self._size)
        return (salt + scrambled).hex().translate(str.maketrans(_HEX, _LETTERS))

    def open(self, sealed: object) -> Secret:
        """Returns the secret pick that `close` scrambled. Raises ValueError for any other text."""
        if isinstance(sealed, str) and set(sealed) <= set(_LETTERS) and len(sealed) % 2 == 0:
            data = bytes.fromhex(sealed.translate(str.maketrans(_LETTERS, _HEX)))
            bits = int.from_bytes(data[_SALT:]) ^ self._pad(data[:_SALT])
            secret = Secret(id for place, id in enumerate(self._ids) if bits >> place & 1)
            if self.close(secret) == sealed:
                return secret
        raise ValueError("the secret pick cannot be unsealed")

    def _pad(self, salt: bytes) -> int:
        return int.from_bytes(hashlib.shake_128(salt).digest(self._size))
