"""Every kind of batch of dice in an attack. Each leads to further batches, or to harm.

Saves store those that are waiting, so their tags and fields are part of the save format.
"""

from game.rules.attacks.armour_rolls import ToDamage, ToPenetrate
from game.rules.attacks.hit_rolls import ToDrift, ToHit, UnderMarker
from game.rules.attacks.landed_hits import ToRollStrength
from game.rules.attacks.wound_rolls import ToAvoid, ToSave, ToWound

Batch = ToHit | ToDrift | UnderMarker | ToRollStrength | ToWound | ToSave | ToAvoid | ToPenetrate | ToDamage
