"""A save that was altered, checksum and all, gives a game or a refusal. FUZZ_ROUNDS sets the rounds."""

import json
import os
import random
from io import BytesIO

import pytest
from msgspec.structs import replace
from PIL import Image

from game.cli import main
from game.files.special_rules.library import library
from game.pictures import Picture
from game.play.autoplay import play_until
from game.play.game import Game
from tests.files.saves.test_saves import resealed
from tests.files.test_any_picture import with_picture
from tests.fuzzing import ODD_JSON, SEED, places
from tests.play import games
from tests.rules.random_games import with_rules_dealt

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 120))


def plain_game(mission):
    game = games.finished(mission)
    return game.until(game.set_up_at + 25)


def furnished_game(mission):
    """It has what only version 2 holds: a mission's terms, special rules, pictures and a computer's seat."""
    Image.new("RGB", (4, 4), "red").save(data := BytesIO(), "PNG")
    picture = Picture("red.png", data.getvalue())
    matchup = with_rules_dealt(games.matchup(mission, 250), library().rules(), random.Random(1))
    armies = {side: with_picture(army, picture) for side, army in matchup.armies.items()}
    game = Game.new(replace(matchup, armies=armies), seed=1, seats={"defender": "easy"})
    play_until(game, lambda view: view.turn == 2)
    return game


@pytest.mark.parametrize(
    ("make", "mission", "rounds"),
    [
        (plain_game, "pursuit", ROUNDS),
        (plain_game, "rebellion", ROUNDS),
        (furnished_game, "point-defence", ROUNDS // 3),
        (furnished_game, "prioritise-and-cleanse", ROUNDS // 3),
    ],
)
def test_any_change_with_a_matching_checksum_gives_a_game_or_a_refusal(
    make, mission, rounds, tmp_path, capsys
):
    make(mission).save(path := tmp_path / "game.json")
    document, chance = json.loads(path.read_bytes()), random.Random(SEED)
    record, statuses = document["record"], set()
    spots = list(places(record))
    # These are too small a part of the whole to be hit often by chance.
    small = [list(places(part)) for part in (record["matchup"]["scenario"], record["opening"])]
    small.append([spot for key in ("pictures", "seats") for spot in places(record.get(key, {}))] or spots)
    for _ in range(rounds):
        container, key = chance.choice(chance.choices([spots, *small], (10, 6, 1, 2))[0])
        original = container[key]
        donor, donated = chance.choice(
            [spot for spot in chance.sample(spots, 400) if spot[1] == key] or spots
        )
        container[key] = chance.choice([chance.choice(ODD_JSON), json.loads(json.dumps(donor[donated]))])
        resealed(path, document)
        change, container[key] = f"{key}: {original!r:.80} became {container[key]!r:.80}", original
        try:
            statuses.add(main(["show", str(path), *chance.choice([[], ["--json"]])]))
        except Exception as error:
            error.add_note(change)
            raise
        complaint = capsys.readouterr().err
        assert not complaint or complaint.startswith(f"{path}: this save is damaged"), change
    assert statuses == {0, 1}
