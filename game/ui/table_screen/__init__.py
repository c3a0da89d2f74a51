"""The screen on which a game is set up, played and replayed. It holds no rules: it asks them of a View.

Each row may import the rows below it.

screen      TableScreen, which puts the parts together
panels/     the top bar, the side bar and the timeline
commands    what the top bar, its menus and the keys do
table_area  the table's part of the window: the camera and the pointer
tools/      one for each kind of question: what the card says, what the list shows, what the pointer does
rules_at_hand  the special rules to use or to settle now
dialogs/    real dice, the secret pick, overrides, the score, rematches and exports
cards/      the stat card and the forecast
session     the only way to the game: views, acting, animating, replaying and autosaving
"""
