"""The screen on which a game is set up, played and replayed. It holds no rules: it asks them of a View.

screen    TableScreen, which puts the parts together
session   the game as the window has it: acting, animating, replaying and autosaving
pilots    playing several actions for the players
board     the table's part of the window: the camera and the pointer
actions   what the top bar, its menus and the keys do
tools/    one for each kind of question: what the card says, what the list shows, what the pointer does
panels/   the top bar, the side bar and the timeline
dialogs/  real dice, the secret, overrides, the score, rematches and exports
"""
