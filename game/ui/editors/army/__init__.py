"""The army screen: review an import, or build or change an army.

screen           ArmyScreen, which lays out the columns
unit_list        the left column
unit_sheet       the middle column for a unit, with its model_lines
weapon_list      the middle column for the army's weapons
commands         the keys and menus
controller       opening, choosing, changing and saving
force_chart      the top of the right column, with the import_warnings below it
rules_and_notes  the rules of one owner, with the rule_search that adds one
rule_dialog      defining a rule, through its rule_form
rules_overview   the rules of the whole army
draft            the army being edited, and every change to it
"""
