from pygame import Rect, Surface

from game.render.core.camera import Lens
from game.render.labels.placement import OverlayNote, place_note


def test_a_note_with_no_free_ground_covers_models_and_not_other_words():
    page, wish, words = Rect(0, 0, 800, 600), Rect(300, 300, 180, 70), Rect(320, 300, 140, 20)
    note = OverlayNote(Surface(wish.size), [wish], about=wish.midtop)
    label = place_note(note, [words], [], page, Lens(scale=12.0), models=[page])
    assert not label.rect.colliderect(words)
