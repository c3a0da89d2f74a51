"""The table editor.

screen      TableEditor, which lays out the panels
commands    the keys and menus
panels      the palette, the settings and the status bar
controller  opening, choosing, changing, drawing and saving
pointer     the mouse on the table: handles and drags
draft       the table being edited, and every change to it
frames      a piece's turned rectangle, and moving, turning and stretching by it
"""
