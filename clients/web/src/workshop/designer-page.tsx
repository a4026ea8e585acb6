/** The designer as a page of its own, away from any match. */

import { currentAccount } from "../net/account";
import { askOnce } from "../net/lobby";
import { VERSION } from "../protocol.gen";
import { useLoaded } from "../ui/hooks";
import { DeadEnd, Sheet } from "../ui/sheet";
import { Designer } from "./designer";
import { Shop } from "./shop";

export function DesignerPage() {
  const { value: shop, error } = useLoaded(() =>
    Shop.open((question) =>
      askOnce(null, { ...question, v: VERSION, session: currentAccount()?.session }),
    ),
  );
  if (error) return <DeadEnd text={error} />;
  if (!shop) {
    return (
      <Sheet>
        <p role="status">Asking the server for its wares…</p>
      </Sheet>
    );
  }
  return (
    <main>
      <Designer shop={shop}>
        {/* It does not reload the page, which would lose designs that the browser could not store. */}
        <button type="button" onClick={() => location.assign("#")}>
          Front page
        </button>
      </Designer>
    </main>
  );
}
