"""A View drawn onto a Surface.

A screen keeps a `Camera` and a `Scene`, and each frame gives the scene a View (or a bare Table) with a list
of `overlays`. A `Playback` supplies both while something moves. `picture` draws the same pixels in one go.
"""
