/** The server's names for the guided battle and its enemy. */

export const FIRST_BATTLE = { scenario: "first-battle", bot: "instructor" };
