/** The menu: the briefing, everyone present, a spectator's invite, offers and resigning. */

import { useState } from "preact/hooks";
import { Leave } from "../lobby/leave";
import type { Match } from "../match/match";
import { broadcastText, count } from "../match/words";
import { watchLink } from "../route";
import type { Guide } from "../tutorial/guide";
import { Dialog } from "./dialog";
import { InviteLink, LinkField } from "./invite-link";
import { OfferButtons } from "./offers";
import { RollCall } from "./roll-call";

export function MatchDialog({
  match,
  guide,
  onKeys,
  onClose,
}: {
  match: Match;
  guide: Guide;
  onKeys(): void;
  onClose(): void;
}) {
  const [step, setStep] = useState<"menu" | "spectator" | "resign">("menu");
  const resign = () => {
    onClose();
    void match.resign();
  };
  if (step === "resign") {
    return (
      <Dialog title="Resign?" onClose={onClose}>
        <p>You give up the battle. This cannot be undone.</p>
        <div class="buttons risky">
          <button type="button" onClick={resign}>
            Yes, resign
          </button>
        </div>
      </Dialog>
    );
  }
  return (
    <Dialog title={match.briefing.title} onClose={onClose}>
      <p>{match.briefing.text}</p>
      <p class="caption">{conditions(match)}</p>
      <RollCall match={match} />
      {match.broadcast && (
        <LinkField link={watchLink(match.id)} label={broadcastText(match.broadcast)} />
      )}
      {!match.playing && !match.result && <Leave match={match} />}
      {step === "spectator" && (
        <InviteLink
          match={match}
          label="One spectator can use this link, and sees all that you see"
        />
      )}
      <div class="buttons">
        <button type="button" onClick={onKeys}>
          Keys
        </button>
        {match.commanding && guide.offered && !guide.active && (
          <button
            type="button"
            onClick={() => {
              guide.skip(false);
              onClose();
            }}
          >
            Bring the guide back
          </button>
        )}
        {match.commanding && step === "menu" && (
          <button type="button" onClick={() => setStep("spectator")}>
            Invite a spectator
          </button>
        )}
        <OfferButtons match={match} onDone={onClose} />
        {match.commanding && (
          <button type="button" onClick={() => setStep("resign")}>
            Resign
          </button>
        )}
        <a href="./">Front page</a>
      </div>
    </Dialog>
  );
}

function conditions({ briefing }: Match): string {
  return [
    briefing.space ? "in space" : briefing.light,
    briefing.atmosphere === "vacuum" && "no air, so no sound",
    `orders every ${count(briefing.window_turns, "turn")}`,
    `ends on turn ${briefing.turn_limit}`,
  ]
    .filter(Boolean)
    .join(" · ");
}
