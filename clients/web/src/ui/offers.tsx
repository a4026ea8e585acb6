/** Offers of a pause or a draw: making them in the menu, answering them, and the recess. */

import type { Match } from "../match/match";
import type { Offered } from "../protocol.gen";

export function OfferButtons({ match, onDone }: { match: Match; onDone(): void }) {
  if (!match.commanding || match.openSeats.length > 0) return null;
  const motions = (["pause", "draw"] as const).filter(
    (motion) =>
      !(motion === "pause" && match.recess) &&
      !match.offers.some((offer) => offer.motion === motion),
  );
  return motions.map((motion) => (
    <button
      type="button"
      key={motion}
      onClick={() => {
        onDone();
        void match.agree(motion, true);
      }}
    >
      Offer a {motion}
    </button>
  ));
}

export function OfferBanners({ match }: { match: Match }) {
  if (match.result) return null;
  return (
    <>
      {match.recess && (
        <p class="banner offer" role="status">
          <span>
            {match.recess === "referee" ? "Paused by the referee." : "Paused by agreement."}
            {match.commanding && " You can still give orders."}
          </span>
          {match.recess === "players" && match.commanding && (
            <button type="button" onClick={() => match.agree("pause", false)}>
              Restart the clock
            </button>
          )}
        </p>
      )}
      {match.offers.map((offer) => (
        <OfferBanner key={offer.motion} match={match} offer={offer} />
      ))}
    </>
  );
}

function OfferBanner({ match, offer: { motion, seats } }: { match: Match; offer: Offered }) {
  const agreed = seats.includes(match.seat);
  const maker = match.seats.find(({ seat }) => seat === seats[0]);
  return (
    <p class="banner offer" role="status">
      <span>
        {maker?.seat === match.seat ? (
          "You offer"
        ) : (
          <>
            <bdi>{maker?.name}</bdi> offers
          </>
        )}{" "}
        a {motion}.{seats.length > 1 && ` ${seats.length} players agree so far.`}
      </span>
      {match.commanding && !agreed && (
        <button type="button" class="primary" onClick={() => match.agree(motion, true)}>
          Accept
        </button>
      )}
      {match.commanding && (
        <button type="button" onClick={() => match.agree(motion, false)}>
          {agreed ? "Withdraw" : "Decline"}
        </button>
      )}
    </p>
  );
}
