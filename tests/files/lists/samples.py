"""Invented lists, in the forms that people keep them."""

TYPED = """\
HQ
Marsh Reeve, power weapon - 70

Troops
10 Wardens, flamer - 140
10 Wardens - 130

Total 340
"""

SHEET = """\
Unit,Slot,Models,Points,WS,BS,S,T,W,I,A,Ld,Sv
Marsh Reeve,HQ,1,70,4,4,3,3,2,4,2,9,5+
Wardens,Troops,10,140,3,3,3,3,1,3,1,7,5+
"""

BATTLESCRIBE = """\
++ Patrol (Fen Folk) [340pts] ++

+ Configuration +

Show Options

+ HQ [70pts] +

Marsh Reeve [70pts]: Billhook, Bog Charm [13pts]

+ Troops [270pts] +

Wardens [140pts]
. Warden Sergeant: Billhook, Musket
. 9x Warden: 9x Musket
.. Eel Banner

Cutters [130pts]: Musket, 10x Cutter

++ Total: [340pts] ++

Created with BattleScribe
"""

NEW_RECRUIT = """\
Fen Folk - Dawn Patrol - [210 pts]

# ++ Army Roster ++ [210 pts]
## Configuration
Show/Hide Options

## HQ [70 pts]
Marsh Reeve [70 pts]: Billhook, Bog Charm [13 pts]

## Troops [140 pts]
Wardens [140 pts]:
• 1x Warden Sergeant [32 pts]: Billhook, Musket
• 9x Warden: 9 with Musket
"""
