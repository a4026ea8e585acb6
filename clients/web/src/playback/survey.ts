/** Asks the server what ground the side watches, sparingly: the answer is costly. */

import type { Connection } from "../net/connection";
import type { Coverage } from "../protocol.gen";

// Long enough for the seat's allowance to recover, so that orders are never kept waiting.
const REST_MS = 1500;

export class Survey {
  private wanted = false;
  private busy = false;

  constructor(
    private readonly connection: Connection,
    private readonly report: (coverage: Coverage) => void,
  ) {}

  /** However often this is called during a request, one more follows it. */
  refresh(): void {
    this.wanted = true;
    if (!this.busy) void this.run();
  }

  private async run(): Promise<void> {
    this.busy = true;
    while (this.wanted) {
      this.wanted = false;
      // Without an answer the map keeps the shading that it has.
      await this.connection.ask({ type: "coverage" }).then(this.report, () => {});
      await new Promise((rested) => setTimeout(rested, REST_MS));
    }
    this.busy = false;
  }
}
