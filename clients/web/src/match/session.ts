/** A seat from the first connection on: the match appears once it is welcomed and briefed. */

import { Connection, type Listener } from "../net/connection";
import type { Ticket } from "../net/keyring";
import { reasonOf } from "../net/link";
import type { Reply } from "../protocol.gen";
import { Signal } from "../signal";
import { Match } from "./match";
import { readTerrain, type Terrain } from "./terrain";

export class Session implements Listener {
  readonly changed = new Signal();
  readonly connection: Connection;
  battle: { match: Match; terrain: Terrain } | null = null;
  /** Why the match could not be opened. */
  fault: string | null = null;
  // What comes while the briefing is on its way.
  private readonly early: Reply[] = [];

  constructor(match: string, seat: number, ticket: Ticket) {
    this.connection = new Connection(match, seat, ticket, this);
  }

  async open(): Promise<void> {
    void this.connection.run();
    try {
      const { briefing } = await this.connection.ask({ type: "briefing" });
      const terrain = await readTerrain(briefing.chart);
      let match: Match | undefined;
      for (const reply of this.early.splice(0)) {
        if (match) match.hear(reply);
        else if (reply.type === "welcome") match = new Match(this.connection, briefing, reply);
      }
      this.battle = match ? { match, terrain } : null;
    } catch (error) {
      this.fault = reasonOf(error);
    }
    this.changed.emit();
  }

  hear(reply: Reply): void {
    if (this.battle) this.battle.match.hear(reply);
    else this.early.push(reply);
  }

  statusChanged(): void {
    this.changed.emit();
  }
}
