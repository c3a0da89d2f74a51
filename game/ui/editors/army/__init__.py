"""The army screen: review an import, or build or change an army.

draft     the army being edited, and every change to it
screen    ArmyScreen: the columns, and what is chosen.  actions: its commands and menus
roll      the list of units.  sheet, lines: one unit and its models.  armoury: the weapons
check     the force chart.  review: an import's warnings
"""

from game.ui.editors.army.screen import ArmyScreen

__all__ = ["ArmyScreen"]
