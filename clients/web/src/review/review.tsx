/** The screen on which a match is replayed. */

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Camera } from "../map/camera";
import { MapView } from "../map/map-view";
import type { Hand } from "../map/scene";
import type { Match } from "../match/match";
import type { Terrain } from "../match/terrain";
import { verdict } from "../match/words";
import { MuteButton } from "../playback/mute-button";
import { METRE } from "../protocol.gen";
import { useKeys, useSignal } from "../ui/hooks";
import type { Archive, Casualty } from "./archive";
import type { Step } from "./discovery";
import { Hindsight } from "./hindsight";
import { Loading, useArchive } from "./loading";
import { Losses } from "./losses";
import { OrderBook } from "./order-book";
import type { Played } from "./played";
import { Projector } from "./projector";
import { Reports } from "./reports";
import { storyOf } from "./story";
import { Summary } from "./summary";
import { Transport } from "./transport";
import "./review.css";

const TABS = ["Losses", "Orders", "Reports", "Summary"];
const SURROUNDINGS = 700 * METRE;

interface Props {
  match: Played;
  terrain: Terrain;
  onClose(): void;
  title?: string;
}

/** What a match that is still going on adds to the screen. */
interface Additions<H extends Hand> {
  projector?: Projector;
  controls?: ComponentChildren;
  overlay?: ComponentChildren;
  /** A first tab, and the hand on the map that goes with it. */
  tools?: { name: string; hand(beneath: Hand): H; panel(hand: H): ComponentChildren };
  chat?: { badge: ComponentChildren; panel: ComponentChildren };
}

/** Of a match on the server. */
export function Review(props: Props & { match: Match }) {
  const loader = useArchive(props.match);
  if (loader.archive) return <Reviewed {...props} archive={loader.archive} />;
  return (
    <Blank {...props}>
      <Loading loader={loader} />
    </Blank>
  );
}

export function Reviewed(props: Props & { archive: Archive; overlay?: ComponentChildren }) {
  if (props.archive.side(0).frames.length) return <Replay {...props} />;
  return (
    <Blank {...props}>
      <p class="review-loading">The battle ended before it began, so there is nothing to replay.</p>
      {props.overlay}
    </Blank>
  );
}

export function Blank({ children, ...props }: Props & { children: ComponentChildren }) {
  return (
    <div class="review">
      <Heading {...props} />
      <main>{children}</main>
    </div>
  );
}

export function Replay<H extends Hand>(props: Props & Additions<H> & { archive: Archive }) {
  const { archive, match, terrain, tools, chat } = props;
  const [projector] = useState(() => props.projector ?? new Projector(archive, match));
  const [camera] = useState(() => new Camera(terrain.extent, terrain.chart.cell));
  const [tab, setTab] = useState(() => {
    if (match.result && props.projector) return "Summary";
    if (!match.result) return tools?.name ?? "Reports";
    if (!match.id) return "Orders";
    return archive.casualties.length ? "Losses" : "Summary";
  });
  useEffect(() => projector.set({ ordering: tab === "Orders" }), [tab]);
  const showStep = (step: Step) => {
    projector.head.seek(step.turn);
    projector.set({ step, view: step.view });
    const places = step.from ? [step.from, step.place] : [step.place];
    camera.frame(
      places.flatMap(({ x, y }) =>
        [-SURROUNDINGS, SURROUNDINGS].map((margin) => ({ x: x + margin, y: y + margin })),
      ),
    );
  };
  const open = (casualty: Casualty | undefined) => {
    setTab("Losses");
    projector.set({ casualty, step: undefined });
    const opening = casualty && storyOf(archive, casualty).steps[0];
    if (opening) showStep(opening);
  };
  const [hindsight] = useState(() => new Hindsight(projector, open));
  const [hand] = useState(() => tools?.hand(hindsight));
  useSignal(projector.head.turned);
  useEffect(() => {
    const { casualty, head, view } = projector;
    const steps = casualty ? storyOf(archive, casualty).steps : [];
    const bookmarked = steps.find((step) => step.turn === head.turn && step.view === view);
    if (bookmarked) showStep(bookmarked);
    return () => head.pause();
  }, []);

  return (
    <div class="review">
      <Heading {...props}>
        {props.controls}
        <Views projector={projector} own={match.side} />
      </Heading>
      <main>
        <MapView show={projector} terrain={terrain} hand={hand ?? hindsight} camera={camera}>
          {props.overlay}
        </MapView>
      </main>
      <Transport projector={projector} />
      <aside aria-label="Debrief">
        <nav aria-label="Debrief">
          {[...(tools ? [tools.name] : []), ...(chat ? ["Chat"] : []), ...TABS].map((name) => (
            <button
              key={name}
              type="button"
              aria-pressed={name === tab}
              onClick={() => setTab(name)}
            >
              {name} {name === "Chat" && chat?.badge}
            </button>
          ))}
        </nav>
        <div key={tab}>
          {hand && tab === tools?.name && tools.panel(hand)}
          {tab === "Chat" && chat?.panel}
          {tab === "Losses" && (
            <Losses projector={projector} side={match.side} onOpen={open} onStep={showStep} />
          )}
          {tab === "Orders" && <OrderBook projector={projector} onStep={showStep} />}
          {tab === "Reports" && <Reports projector={projector} camera={camera} />}
          {tab === "Summary" && <Summary match={match} archive={archive} />}
        </div>
      </aside>
    </div>
  );
}

function Heading({
  match,
  onClose,
  title = "Replay",
  children,
}: Props & { children?: ComponentChildren }) {
  const { briefing, result, side, playing } = match;
  return (
    <header>
      <button type="button" onClick={onClose}>
        Back
      </button>
      <h1>
        {title}{" "}
        <small>
          {briefing.title}
          {result &&
            ` · ${verdict(result, side, briefing, playing)} · ${result.scores.join(" : ")}`}
        </small>
      </h1>
      {children}
      <MuteButton />
    </header>
  );
}

function Views({ projector, own }: { projector: Projector; own: number }) {
  const { archive, view, missed } = projector;
  const choices = [
    ...archive.sides.map((_, side) => ({
      side,
      key: `${side + 1}`,
      title: `${archive.whose(side)} view`,
    })),
    { side: null, key: "t", title: "Truth" },
  ];
  const showingMissed = missed && view !== null;
  const toggleMissed = () => projector.set({ missed: !showingMissed, view: view ?? own });
  useKeys({
    ...Object.fromEntries(
      choices.map(({ side, key }) => [key, () => projector.set({ view: side })]),
    ),
    m: toggleMissed,
  });
  return (
    <fieldset class="review-views" aria-label="Whose view">
      {choices.map(({ side, key, title }) => (
        <button
          key={key}
          type="button"
          aria-pressed={side === view}
          title={`${title} (${key.toUpperCase()})`}
          onClick={() => projector.set({ view: side })}
        >
          {title}
        </button>
      ))}
      <label title="Show the enemies that this side had not placed (M)">
        <input type="checkbox" checked={showingMissed} onChange={toggleMissed} />
        What it missed
      </label>
    </fieldset>
  );
}
