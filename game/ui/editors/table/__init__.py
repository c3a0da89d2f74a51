"""The table editor.

frames    a piece's turned rectangle, and moving, turning and stretching by it
plan      the table being edited, and every change to it
hand      the pointer on the table: handles and drags
screen    TableEditor: the table and its files.  actions: its commands.  panels: what stands round it
"""

from game.ui.editors.table.screen import TableEditor

__all__ = ["TableEditor"]
