/** The replay screen, for a match that may still be going on. */

import { useLayoutEffect, useState } from "preact/hooks";
import { Rematch } from "../lobby/rematch";
import type { Terrain } from "../match/terrain";
import { count } from "../match/words";
import type { Status } from "../net/connection";
import { Projector } from "../review/projector";
import { Blank, Replay, Reviewed } from "../review/review";
import { ChatHerald, ChatPanel, Unread } from "../talk/chat-panel";
import { useKeys, useSignal } from "../ui/hooks";
import { Clock } from "../ui/top-bar";
import { Follower } from "./follower";
import type { Gallery } from "./gallery";
import { Picker } from "./picker";
import { RefereePanel, useDeployment } from "./referee-panel";
import "../ui/banners.css";
import "./truth-screen.css";

export { Gallery } from "./gallery";

interface Props {
  gallery: Gallery;
  terrain: Terrain;
  status: Status;
}

const leave = () => location.assign("#");

export function TruthScreen(props: Props) {
  const { gallery, terrain } = props;
  useSignal(gallery.changed);
  useDeployment(gallery);
  const { archive, loaded, result, seat, shown, delay } = gallery;
  const frame = { match: gallery, terrain, onClose: leave };
  const begun = archive.side(0).frames.length > 0;
  if (loaded && (begun || (seat !== null && !result)))
    return <Live key={gallery.rewinds} {...props} />;
  if (loaded && result)
    return <Reviewed {...frame} archive={archive} overlay={<Notices {...props} />} />;
  return (
    <Blank {...frame} title={titleOf(gallery)}>
      <Notices {...props} />
      {loaded ? (
        <p class="review-loading" role="status">
          This broadcast runs {count(delay, "window")} behind the battle, so there is nothing to
          show yet. It will begin here by itself.
        </p>
      ) : (
        <label class="review-loading">
          Gathering each side's records…
          <progress value={archive.sittings.length} max={shown} />
        </label>
      )}
    </Blank>
  );
}

function Live(props: Props) {
  const { gallery, terrain } = props;
  const { archive, result, bench } = gallery;
  const [projector] = useState(() => new Projector(archive, gallery));
  const [follower] = useState(() => new Follower(gallery, projector));
  useLayoutEffect(() => follower.update(), [archive.revision]);
  const chat = bench && { talk: bench.talk, seats: gallery.seats, sides: gallery.briefing.sides };
  return (
    <Replay
      {...{ archive, terrain, projector }}
      match={gallery}
      onClose={leave}
      title={titleOf(gallery)}
      controls={!result && <Lag {...props} {...{ follower, projector }} />}
      overlay={
        <>
          <Notices {...props} />
          {chat && <ChatHerald {...chat} />}
        </>
      }
      chat={
        chat
          ? {
              badge: <Unread talk={chat.talk} />,
              panel: (
                <ChatPanel {...chat}>
                  <h2 class="unseen">Chat</h2>
                </ChatPanel>
              ),
            }
          : undefined
      }
      tools={
        bench
          ? {
              name: "Referee",
              hand: (beneath) => new Picker(projector, beneath, bench),
              panel: (picker) => <RefereePanel {...{ gallery, bench, picker }} />,
            }
          : undefined
      }
    />
  );
}

function titleOf({ result, seat }: Gallery): string {
  if (result) return "Replay";
  return seat === null ? "Broadcast" : "Referee";
}

function Lag(props: Props & { follower: Follower; projector: Projector }) {
  const { gallery, status, follower, projector } = props;
  useSignal(projector.head.turned);
  useKeys({ l: () => follower.rejoin() });
  const live = gallery.shown ? `Window ${gallery.shown}` : "Deployment";
  return (
    <div class="truth-lag">
      <span class="figure" data-testid="lag">
        <small>{gallery.delay ? "Delay" : "Live"}</small>
        {gallery.delay ? count(gallery.delay, "window") : live}
      </span>
      {gallery.seat !== null && (
        <Clock
          left={() => (status.state === "online" ? gallery.timeLeft : null)}
          recess={Boolean(gallery.bench?.recess)}
        />
      )}
      <button
        type="button"
        title="Follow the latest turn (L)"
        class={follower.following ? undefined : "primary"}
        aria-pressed={follower.following}
        onClick={() => follower.rejoin()}
      >
        {follower.following ? "Following" : "Follow"}
      </button>
    </div>
  );
}

function Notices({ gallery, status }: Props) {
  return (
    <div class="banners">
      {/* The players cannot sit down again until the referee has. */}
      {gallery.rematch && (
        <div class="banner">
          <Rematch match={gallery} />
        </div>
      )}
      {status.state === "reconnecting" && (
        <p class="banner waiting" role="status">
          {status.failure.message} Reconnecting…
        </p>
      )}
      {status.state === "stopped" && (
        <p class="banner" role="alert">
          <span>{status.failure.message}</span>
          <button type="button" onClick={() => location.reload()}>
            Reload
          </button>
        </p>
      )}
      {gallery.paused && (
        <p class="banner waiting" role="status">
          Paused: the server cannot save the battle.
        </p>
      )}
      {gallery.bench?.recess && (
        <p class="banner waiting" role="status">
          {gallery.bench.recess === "referee" ? "You have" : "The players have"} stopped the clock.
        </p>
      )}
      {gallery.trouble && status.state !== "stopped" && (
        <p class="banner" role="alert">
          <span>The record of the battle did not load. {gallery.trouble}</span>
          <button type="button" onClick={() => gallery.catchUp()}>
            Try again
          </button>
        </p>
      )}
    </div>
  );
}
