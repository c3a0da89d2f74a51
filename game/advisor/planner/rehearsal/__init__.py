"""A rough rehearsal of the next few turns for both armies, with many plans or many places tried at once.

Nothing is rolled. Each unit is a point that is more or less alive and engaged, and plays by its tactic.
It uses only arithmetic that every processor rounds alike, so one seed still gives one game.
"""
