"""What a raised screen does to a hit."""

from mypy_extensions import i64, mypyc_attr

from counterfire_engine.content.vehicle_spec import ScreenSpec


@mypyc_attr(acyclic=True)
class Soak:
    """The dice `stopped`, the `power` used, and the dice that more power would have stopped."""

    def __init__(self, stopped: i64, power: i64, unpaid: i64) -> None:
        self.stopped = stopped
        self.power = power
        self.unpaid = unpaid


def soak(screen: ScreenSpec, harm: str, dice: i64, power: i64) -> Soak:
    if harm not in screen.stops or power == 0:
        return Soak(0, 0, 0)
    due: i64 = dice * screen.percent // 100
    stopped: i64 = min(due, power // screen.cost)
    return Soak(stopped, stopped * screen.cost if stopped == due else power, due - stopped)
