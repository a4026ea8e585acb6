/** Where an invite or an open seat leads: show the terms, take the seat, and go to it. */

import { useLayoutEffect, useState } from "preact/hooks";
import { AccountBar } from "../account/account-bar";
import { freeSeats, refereeOf } from "../lobby/card-words";
import { Consent, needsConsent, TermsCard } from "../lobby/terms-card";
import { usePolled } from "../lobby/use-polled";
import { accountChanged, currentAccount } from "../net/account";
import { type Claim, loadClaim, stakeClaim } from "../net/keyring";
import { Failure } from "../net/link";
import { askAbout } from "../net/lobby";
import { takeSeat } from "../net/seats";
import type { Described } from "../protocol.gen";
import { seatLink } from "../route";
import { useSignal, useTask } from "./hooks";
import { NameField, Problem, Sheet, useName } from "./sheet";

interface Props {
  match: string;
  /** An open match needs none. */
  invite?: string;
}

export function Join({ match, invite }: Props) {
  // This browser has made the match, or has been here before.
  const [known] = useState(() => invite && loadClaim(match, invite));
  const [tried, setTried] = useState(!known);
  const task = useTask();

  const enter = (claim: Claim, wanted?: number) =>
    task.run(async () => {
      try {
        const seat = claim.seat ?? (await takeSeat(match, invite, claim, wanted));
        location.replace(seatLink(match, seat));
      } catch (error) {
        setTried(true);
        // The card is about to ask for it.
        if (!(error instanceof Failure && error.code === "not_accepted" && !tried)) throw error;
      }
    });
  useLayoutEffect(() => {
    if (known) enter(known);
  }, []);

  return (
    <Sheet>
      {tried ? (
        <Threshold {...{ match, invite, enter }} busy={task.busy} error={task.error} />
      ) : (
        <p role="status">Taking your seat…</p>
      )}
    </Sheet>
  );
}

interface Entry extends Props {
  busy: boolean;
  error: string | undefined;
  enter(claim: Claim, seat?: number): void;
}

function Threshold(entry: Entry) {
  const { match, invite } = entry;
  useSignal(accountChanged);
  const account = currentAccount();
  // Becoming a guest, as Join does, must not clear the form.
  const about = usePolled(account?.member ? account.session : "", () =>
    askAbout(match, currentAccount()?.session, invite),
  );
  useLayoutEffect(() => {
    if (entry.error) about.refresh();
  }, [entry.error]);
  return (
    <>
      {about.value ? (
        <JoinForm {...entry} about={about.value} />
      ) : (
        !about.error && <p role="status">Reading the battle's terms…</p>
      )}
      {!about.value && <Problem text={about.error} />}
      <AccountBar />
      <a href="./">Front page</a>
    </>
  );
}

function JoinForm({ match, invite, about, busy, error, enter }: Entry & { about: Described }) {
  const { card, invited } = about;
  const [name, setName] = useName();
  const free = freeSeats(card);
  const [wanted, setWanted] = useState<number>();
  const seat = invite ? invited : (free.find((each) => each.seat === wanted) ?? free[0]);
  const obstacle = obstacleTo(about, invite);

  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const claim = stakeClaim(match, invite, name.trim(), needsConsent(card));
    enter(claim, invite ? undefined : seat?.seat);
  };

  return (
    <form onSubmit={submit}>
      <h2>{invite ? INVITATIONS[seat?.role ?? "player"] : "An open battle"}</h2>
      <p>
        Everyone gives orders at once, in the fog of war. Scouts and sensors tell you roughly where
        the enemy is. Every round you fire tells the enemy roughly where you are.
      </p>
      <TermsCard card={card} seat={seat} onSeat={invite || obstacle ? undefined : setWanted} />
      {seat?.role === "spectator" && <p>You will see what {card.sides[seat.side ?? -1]} sees.</p>}
      {needsConsent(card) && seat?.role !== "referee" && (
        <Consent card={card} accept={!obstacle && seat?.role === "player"} />
      )}
      {card.yours && (
        <p>
          You have a seat here already. <a href={seatLink(match, card.yours.seat)}>Go to it</a>
        </p>
      )}
      <Problem text={obstacle ?? error} />
      {!obstacle && (invite || !card.yours) && (
        <>
          <NameField name={name} onChange={setName} />
          <div class="buttons">
            <button type="submit" class="primary" disabled={busy}>
              Join
            </button>
          </div>
        </>
      )}
    </form>
  );
}

const INVITATIONS = {
  player: "You are invited to a battle",
  spectator: "You are invited to watch a battle",
  referee: "You are invited to referee a battle",
};

function obstacleTo({ card, invited }: Described, invite: string | undefined): string | undefined {
  if (card.result) return "This battle is over.";
  if (invited?.role !== "referee" && refereeOf(card)?.name === null) {
    return "The referee joins first. You can join as soon as they have.";
  }
  if (invite) return invited ? undefined : "That invite has been used. Ask for another.";
  if (card.yours) return undefined;
  if (!card.open) return "This battle is private. Ask a player for an invite.";
  if (!freeSeats(card).length) return "Every seat has been taken.";
  return undefined;
}
