/** The force picker, laid over the map in window 0 of a match with a budget. */

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Match } from "../match/match";
import type { Purse } from "../protocol.gen";
import { useModal } from "../ui/dialog";
import { useLoaded, useSignal } from "../ui/hooks";
import { Problem } from "../ui/sheet";
import { Clock } from "../ui/top-bar";
import { Basket } from "./basket";
import type { Opened } from "./design-list";
import { Designer } from "./designer";
import { Goods } from "./goods";
import { OrderOfBattle, Till } from "./order-of-battle";
import { portfolio } from "./portfolio";
import { Shop } from "./shop";
import { useVerdicts } from "./use-verdicts";
import "./picker.css";

interface Props {
  match: Match;
  purse: Purse;
  onClose(): void;
}

// The wares are a large answer, and the picker can be opened many times.
const shops = new WeakMap<Match, Shop>();

async function shopOf(match: Match): Promise<Shop> {
  const shop = shops.get(match) ?? (await Shop.open((question) => match.connection.ask(question)));
  shops.set(match, shop);
  return shop;
}

export function Picker({ match, purse, onClose }: Props) {
  const dialog = useModal();
  const { value: shop, error } = useLoaded(() => shopOf(match));
  const [designing, setDesigning] = useState<{ first?: Opened } | null>(null);
  const [returning, setReturning] = useState(false);
  const online = match.connection.status.state === "online";
  const wayOut = (title: string, leave: () => void) => (
    <>
      {!online && <span role="status">Reconnecting…</span>}
      <Clock left={() => (online ? match.timeLeft : null)} />
      <button type="button" onClick={leave}>
        {title}
      </button>
    </>
  );
  const show = (next: typeof designing) => {
    setDesigning(next);
    setReturning(true);
    // The button that was pressed is about to go, and would take the focus with it.
    requestAnimationFrame(() =>
      dialog.current?.querySelector<HTMLElement>(".way-out button")?.focus(),
    );
  };
  const stepBack = (event: Event) => {
    if (!designing || event.target !== dialog.current) return;
    event.preventDefault();
    show(null);
  };
  return (
    <dialog
      class="whole-page"
      ref={dialog}
      aria-label="Choose your force"
      onCancel={stepBack}
      onClose={onClose}
    >
      {shop && designing ? (
        <Designer shop={shop} first={designing.first}>
          {wayOut("Back to the force", () => show(null))}
        </Designer>
      ) : (
        <Frame wayOut={wayOut("Back to the map", onClose)}>
          {shop ? (
            <Counter
              {...{ match, purse, shop, returning, onClose }}
              design={(first) => show({ first })}
            />
          ) : (
            <div class="notices">
              {error ? (
                <Problem text={error} />
              ) : (
                <p role="status">Asking the server for its wares…</p>
              )}
            </div>
          )}
        </Frame>
      )}
    </dialog>
  );
}

function Frame({ wayOut, children }: Record<"wayOut" | "children", ComponentChildren>) {
  return (
    <div class="workshop picker">
      <header class="workshop-bar">
        <h2 class="wordmark">Choose your force</h2>
        <div class="way-out">{wayOut}</div>
      </header>
      {children}
    </div>
  );
}

function Counter({
  match,
  purse,
  shop,
  returning,
  design,
  onClose,
}: Props & { shop: Shop; returning: boolean; design(opened?: Opened): void }) {
  const [basket] = useState(() => new Basket(`force/${match.id}/${match.seat}`, purse));
  // A small screen shows one list at a time.
  const [shopping, setShopping] = useState(returning);
  useSignal(basket.changed);
  useSignal(portfolio.changed);
  useVerdicts(
    shop,
    [...basket.lines, ...portfolio.all].flatMap((item) => item.design ?? []),
  );
  return (
    <div class="counter" data-shopping={shopping}>
      <div class="counter-tabs">
        <button type="button" aria-pressed={!shopping} onClick={() => setShopping(false)}>
          Your force ({basket.countOf()})
        </button>
        <button type="button" aria-pressed={shopping} onClick={() => setShopping(true)}>
          For sale
        </button>
      </div>
      <OrderOfBattle {...{ match, purse, shop, basket }} />
      <Goods {...{ shop, basket, design }} full={basket.countOf() >= purse.max_units} />
      <Till {...{ match, purse, shop, basket }} onBought={onClose} />
    </div>
  );
}
