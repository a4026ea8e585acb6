/** A seat from the first connection on: the match appears once it is welcomed and briefed. */

import { Connection, type Listener } from "../net/connection";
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
  /** Why the match could not be opened. */
  fault: string | null = null;
  /** The window that the server fell back to, if it lost turns that this page had seen. */
  rewoundTo: number | null = null;
  // What comes while the briefing is on its way.
  private readonly early: Reply[] = [];

  constructor(
    private readonly match: string,
    token: string,
  ) {
    this.connection = new Connection(match, token, this);
  }

  async open(): Promise<void> {
    void this.connection.run();
    try {
      const { briefing } = await this.connection.ask({ type: "briefing" });
      const terrain = await readTerrain(briefing.chart);
      const early = this.early.splice(0);
      // The briefing is asked for only after a welcome.
      const welcome = early.find((reply) => reply.type === "welcome") as Welcome;
      const match = new Match(this.connection, briefing, welcome);
      for (const reply of early) if (reply !== welcome) match.hear(reply);
      this.battle = { match, terrain };
    } catch (error) {
      this.fault = reasonOf(error);
      if (error instanceof Failure && error.code === "unknown_match") forgetBattle(this.match);
    }
    this.changed.emit();
  }

  hear(reply: Reply): void {
    if (reply.type === "welcome" && reply.history === "differs") this.rewoundTo = reply.window;
    if (this.battle) this.battle.match.hear(reply);
    else this.early.push(reply);
  }

  statusChanged(): void {
    // The server tells each new socket if the pause still holds.
    if (this.battle && this.connection.status.state !== "online") this.battle.match.paused = false;
    this.changed.emit();
  }
}
