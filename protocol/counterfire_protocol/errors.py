"""Why a message, or one order in it, was turned down."""

from typing import Final, Literal

ErrorCode = Literal[
    "malformed",
    "too_large",
    "too_fast",
    "version",
    "unknown_scenario",
    "unknown_bot",
    "unknown_match",
    "bad_setting",
    "bad_force",
    "bad_act",
    "bad_invite",
    "bad_token",
    "bad_session",
    "bad_password",
    "name_taken",
    "banned",
    "members_only",
    "not_accepted",
    "wrong_place",
    "forbidden",
    "stale_window",
    "stale_id",
    "nothing_to_undo",
    "match_over",
    "not_over",
    "full",
    "unavailable",
    "replaced",
    "idle",
]

RefusalCode = Literal[
    "malformed",
    "unknown_unit",
    "not_yours",
    "not_equipped",
    "untrained",
    "off_map",
    "outside_zone",
    "deployment_over",
    "impassable",
    "unreachable",
    "too_much_routing",
    "plan_full",
    "endless_plan",
    "no_target",
    "unknown_contact",
    "target_wrecked",
    "too_close",
    "out_of_range",
    "no_ammunition",
    "no_power",
    "danger_close",
    "no_line",
    "cannot_together",
    "too_late",
    "too_high",
    "wrong_munition",
    "cannot_tow",
    "cannot_carry",
    "out_of_arc",
    "screened",
    "disabled",
]

# The same message can succeed later.
TRANSIENT: Final[frozenset[ErrorCode]] = frozenset({"too_fast", "unavailable"})


class RequestError(Exception):
    """A whole message is turned down. `text` tells a person what to change."""

    def __init__(self, code: ErrorCode, text: str, request_id: int | None = None) -> None:
        super().__init__(text)
        self.code: ErrorCode = code
        self.text = text
        self.request_id = request_id
