"""What a later server of this version might send."""

from counterfire_protocol.shorthand import CHANGE_GAP_BITS, UNIT_PLAN, ShortFrame, ShortWindow


def from_a_newer_server(message):
    """Takes and gives a message as it is on the wire."""
    if isinstance(message, dict):
        return message | {"extra": 1}
    window = ShortWindow(*message)
    return [*window._replace(frames=[*map(_newer_frame, window.frames)]), "extra"]


def _newer_frame(short):
    frame = ShortFrame(*short)
    dancing = [-1, UNIT_PLAN << CHANGE_GAP_BITS, [["dance"]], {"morale": 3}]
    newer = frame._replace(
        events=[["omen", 1], ["reacted", 1, "take_cover", 9], *frame.events],
        units=[*frame.units, *dancing] if frame.turn == 0 else [{"morale": 3}, *frame.units],
        more=(frame.more or {}) | {"weather": "rain"},
    )
    return [*newer, "extra"]
