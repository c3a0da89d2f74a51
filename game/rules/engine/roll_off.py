"""Each side rolls a die, again on a tie."""

from game.rules.engine.tasks import Task, Transaction
from game.rules.model.events import RolledOff
from game.rules.model.questions import AskRoll, Question
from game.rules.model.sides import Side


class RollingOff(Task, frozen=True, tag="RollingOff"):
    """Rolls a die for each side until one of them wins."""

    title: str
    text: str = ""
    again: bool = False

    def begin(self, game: Transaction) -> Question | None:
        return AskRoll(
            side=game.view.active or Side.ATTACKER,
            title="A tie: roll again" if self.again else self.title,
            text=f"{self.text} The first die is the attacker's, the second the defender's.".strip(),
            purpose="roll_off",
            dice=2,
        )

    def rolled(self, game: Transaction, faces: tuple[int, ...]) -> None:
        attacker, defender = faces
        detail = f"attacker {attacker}, defender {defender}"
        if attacker == defender:
            game.log("roll_off", "The roll-off is tied", dice=faces, detail=detail)
            game.then(RollingOff(self.title, self.text, again=True))
            return
        winner = Side.ATTACKER if attacker > defender else Side.DEFENDER
        game.emit(RolledOff(winner))
        game.log("roll_off", f"The {winner} wins the roll-off", side=winner, dice=faces, detail=detail)
