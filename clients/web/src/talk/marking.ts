/** Draws the side's markers over another hand's work, and takes one tap from it to place one. */

import { drawMarker } from "../map/marker-marks";
import type { Pen } from "../map/pen";
import type { Hand, Pointed } from "../map/scene";
import type { Match } from "../match/match";
import { reasonOf } from "../net/link";
import type { Marker } from "../protocol.gen";
import { Signal } from "../signal";
import type { Point } from "../wire";

export type Pin = Pick<Marker, "kind" | "label">;

export class Marking implements Hand {
  readonly changed = new Signal();
  /** Fires when a marker is taken up or put down. */
  readonly taken = new Signal();
  pin: Pin | null = null;
  lastKind: Pin["kind"] = "note";
  private over: Point | null = null;

  constructor(
    private readonly match: Match,
    private readonly hand: Hand,
  ) {
    for (const { changed } of [hand, match.talk]) changed.listen(() => this.changed.emit());
  }

  get aiming(): boolean {
    return this.pin !== null || this.hand.aiming;
  }

  take(pin: Pin | null): void {
    this.pin = pin;
    this.lastKind = pin?.kind ?? this.lastKind;
    this.over = null;
    this.taken.emit();
    this.changed.emit();
  }

  tap(pointed: Pointed): void {
    const { pin, match } = this;
    if (!pin) this.hand.tap(pointed);
    else if (pointed.point) {
      this.take(null);
      const marker = { ...pointed.point, kind: pin.kind, label: pin.label || undefined };
      match.talk.mark(marker).catch((error) => {
        match.trouble = reasonOf(error);
        match.changed.emit();
      });
    }
  }

  hover(pointed: Pointed | null): void {
    this.hand.hover(this.pin ? null : pointed);
    if (!this.pin) return;
    this.over = pointed?.point ?? null;
    this.changed.emit();
  }

  box(southWest: Point, northEast: Point): void {
    this.hand.box?.(southWest, northEast);
  }

  draw(pen: Pen): void {
    for (const marker of this.match.talk.markers) drawMarker(pen, marker);
    this.hand.draw(pen);
    if (this.pin && this.over) drawMarker(pen, { ...this.pin, ...this.over }, 0.6);
  }
}
