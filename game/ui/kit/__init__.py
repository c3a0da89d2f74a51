"""Panels, widgets and dialogs: what every screen is made of.

There are no widget objects to keep in step. A screen paints itself from its own state, each widget says
what it does as it is drawn, and the window paints again when something may have changed:

    class PointsScreen(Screen):
        points = 1500

        def paint(self, pen: Pen, box: Box) -> None:
            column = pen.card(box.centred(360, 200))
            pen.heading(column, "Points")
            pen.stepper(column.cut_top(ROW, 8), "Points", self.points, self.set_points, 100, 9000, 50)
            pen.button(column.cut_bottom(ROW), "Done", self.window.back, "main", key="escape")

Layout is in points, so the UI scale needs no thought. Only `Screen.handle` and `Screen.draw` see pixels.

    box              Box: layout by cutting strips
    brush            text, shapes, custom controls (`area`) and scrolling (`scroll`, `rows`)
    widgets          Pen, a Brush with buttons, fields and the like
    panel            Panel: a part that is painted as one, for a screen that has several
    commands         Command: an action with its key, for buttons, menus and Help
    screen           Screen, to subclass. Its hooks are in base_screen
    dialogs          show_message, confirm, choose, ask_text, ask_number, menu, and Dialog for your own
    file_picker      open_file, save_file, replace_or_keep_both
    background_work  run: long work, with progress and Cancel
    window           the loop and the stack of screens, built from input, compositor and toasts_and_tooltips
"""
