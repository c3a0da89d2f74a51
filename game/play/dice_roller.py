"""Where the faces of a game's dice come from."""

import random
from collections import deque
from collections.abc import Iterable


class Dice:
    """Rolls dictated faces first, and then follows a seed, or the system's randomness if there is none."""

    def __init__(self, seed: int | str | None = None, faces: Iterable[int] = ()) -> None:
        self._random = random.SystemRandom() if seed is None else random.Random(seed)
        self._dictated = deque(faces)

    def roll(self, count: int) -> tuple[int, ...]:
        """Returns the faces of `count` D6."""
        return tuple(
            self._dictated.popleft() if self._dictated else self._random.randint(1, 6) for _ in range(count)
        )
