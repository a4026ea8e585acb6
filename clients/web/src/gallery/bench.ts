/** What the referee has that a watcher has not: the docket, the clock, a ruling and a voice. */

import type { Connection } from "../net/connection";
import type { Briefing, Docketed, Overview, Reply } from "../protocol.gen";
import { Signal } from "../signal";
import { Talk } from "../talk/talk";
import type { Act } from "../wire";

export class Bench {
  readonly changed = new Signal();
  readonly talk: Talk;
  /** Those that can be placed, the scenario's own first. The sides' designs are not among them. */
  readonly types: [key: string, title: string][];
  docket: Docketed[] = [];
  recess: Overview["recess"] = null;
  private window = 0;

  constructor(
    private readonly connection: Connection,
    briefing: Briefing,
    match: string,
    seat: number,
  ) {
    this.talk = new Talk(connection, match, seat);
    this.types = Object.entries(briefing.types)
      .sort(([, a], [, b]) => +!a.forms.length - +!b.forms.length || a.title.localeCompare(b.title))
      .map(([key, { title }]) => [key, title]);
  }

  hear(reply: Reply): void {
    this.talk.hear(reply);
    if (reply.type === "overview" || (reply.type === "truth" && reply.shown > this.window)) {
      this.window = reply.shown;
      this.docket = (reply.type === "overview" && reply.docket) || [];
      this.recess = reply.type === "overview" ? reply.recess : null;
    } else if (reply.type === "docket") this.docket = reply.acts;
    else if (reply.type === "seats") this.recess = reply.recess;
    else return;
    this.changed.emit();
  }

  async act(act: Act): Promise<void> {
    await this.connection.command({ type: "act", window: this.window, act });
  }

  async retract(act: number): Promise<void> {
    await this.connection.command({ type: "retract", window: this.window, act });
  }

  async stopClock(stopped: boolean): Promise<void> {
    await this.connection.command({ type: "recess", stopped });
  }

  async rule(winner: number | null): Promise<void> {
    await this.connection.command({ type: "rule", window: this.window, winner });
  }
}
