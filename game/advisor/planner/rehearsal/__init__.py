"""A rough rehearsal of the next few turns for both armies, from many places for one unit at once.

Nothing is rolled. Each unit is a point that is more or less alive and engaged, and plays by rules of thumb.
It uses only arithmetic that every processor rounds alike, so one seed still gives one game.
"""
