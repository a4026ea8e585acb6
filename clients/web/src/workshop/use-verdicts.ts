import { useLayoutEffect } from "preact/hooks";
import type { Design } from "../protocol.gen";
import { useSignal } from "../ui/hooks";
import type { Shop } from "./shop";

/** Has these designs appraised, and renders again as each answer comes. */
export function useVerdicts(shop: Shop, designs: Design[]): void {
  useSignal(shop.changed);
  useLayoutEffect(() => {
    shop.want(designs);
    return () => shop.want([]);
  });
}
