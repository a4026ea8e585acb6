/** A seat from the first connection on: the match appears once it is welcomed and briefed. */

import type { Gallery, TruthScreen } from "../gallery/truth-screen";
import { Connection, type Listener, type Ticket } from "../net/connection";
import { Failure, reasonOf } from "../net/link";
import { forgetBattle } from "../net/shelf";
import type { Reply, Welcome } from "../protocol.gen";
import { Signal } from "../signal";
import { Match } from "./match";
import { readTerrain, type Terrain } from "./terrain";

export class Session implements Listener {
  readonly changed = new Signal();
  readonly connection: Connection;
  battle: { match: Match; terrain: Terrain } | null = null;
  /** In place of `battle`, for a watcher or the referee. */
  truth: { gallery: Gallery; terrain: Terrain; Screen: typeof TruthScreen } | null = null;
  /** Why the match could not be opened. */
  fault: string | null = null;
  /** The window that the server fell back to, if it lost turns that this page had seen. */
  rewoundTo: number | null = null;
  // What comes while the briefing is on its way.
  private readonly early: Reply[] = [];

  constructor(
    private readonly match: string,
    token: string | Ticket,
  ) {
    this.connection = new Connection(match, token, this);
  }

  async open(): Promise<void> {
    void this.connection.run();
    try {
      const { briefing } = await this.connection.ask({ type: "briefing" });
      const terrain = await readTerrain(briefing.chart);
      // The briefing is asked for only after one or the other.
      const first = this.early.find(({ type }) => type === "welcome" || type === "overview");
      if (first?.type === "overview") {
        const { Gallery, TruthScreen: Screen } = await import("../gallery/truth-screen");
        this.truth = { gallery: new Gallery(this.connection, briefing, first), terrain, Screen };
      } else {
        this.battle = { match: new Match(this.connection, briefing, first as Welcome), terrain };
      }
      for (const reply of this.early.splice(0)) if (reply !== first) this.hear(reply);
    } catch (error) {
      this.fault = reasonOf(error);
      if (error instanceof Failure && error.code === "unknown_match") forgetBattle(this.match);
    }
    this.changed.emit();
  }

  hear(reply: Reply): void {
    if (reply.type === "welcome" && reply.history === "differs") this.rewoundTo = reply.window;
    if (this.battle) this.battle.match.hear(reply);
    else if (this.truth) this.truth.gallery.hear(reply);
    else this.early.push(reply);
  }

  statusChanged(): void {
    // The server tells each new socket if the pause still holds.
    const shown = this.battle?.match ?? this.truth?.gallery;
    if (shown && this.connection.status.state !== "online") shown.paused = false;
    this.changed.emit();
  }
}
