"""The army screen: review an import, or build or change an army.

screen           ArmyScreen, which lays out the columns
unit_list        the left column
unit_sheet       the middle column for a unit, with its model_lines
weapon_list      the middle column for the army's weapons
commands         the keys and menus
controller       opening, choosing, changing and saving
force_chart      the top of the right column, with the import_warnings below it
draft            the army being edited, and every change to it
"""
