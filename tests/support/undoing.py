"""Whether an order can be taken back, or tried out, without changing what follows."""

from counterfire_engine.command.desk import touched
from counterfire_engine.saving.units import Keepsake


def check_undoing(stage):
    """`stage` makes a battle afresh, and gives it with an order of West's."""

    def ending(how):
        field, order = stage()
        side = field.west
        before = Keepsake(touched(side.knowledge, side.seat, [order]))
        if how == "previewed":
            side.preview(order)
        elif how is not None:
            side.order(order)
        if how == "undone":
            before.restore(field.setup)
        field.play(3)
        return side.units, side.log, field.east.log, field.east.contacts

    assert ending("undone") == ending("previewed") == ending(None) != ending("given")
