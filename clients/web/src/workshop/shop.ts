/** Asks the server for its wares and its appraisals, and remembers the answers. */

import { Failure, isTransient, reasonOf } from "../net/link";
import type { Appraisal, Appraise, Design, GetWorkshop, Wares } from "../protocol.gen";
import { Signal } from "../signal";
import type { Answer, Question } from "../wire";

export type Ask = <Q extends Question<GetWorkshop | Appraise>>(question: Q) => Promise<Answer<Q>>;

/** With `trouble`, the server could not be reached or could not read the design. */
export interface Verdict {
  appraisal?: Appraisal;
  trouble?: string;
}

const REMEMBERED = 500;
// Typing is faster than a seat's allowance of messages.
const REST_MS = 60;
const RETRY_MS = 3000;

export class Shop {
  readonly changed = new Signal();
  private readonly verdicts = new Map<string, Verdict>();
  private wanted: Design[] = [];
  private outage: Verdict | undefined;
  private busy = false;

  private constructor(
    private readonly ask: Ask,
    readonly wares: Wares,
  ) {}

  static async open(ask: Ask): Promise<Shop> {
    return new Shop(ask, (await ask({ type: "workshop" })).wares);
  }

  verdict(design: Design): Verdict | undefined {
    return this.verdicts.get(JSON.stringify(design)) ?? this.outage;
  }

  /** These take the place of any that were still waiting. */
  want(designs: Design[]): void {
    this.wanted = designs;
    if (!this.busy) void this.run();
  }

  /** One to a message, since the server turns down a whole message for one unreadable design. */
  async appraise(design: Design): Promise<Appraisal> {
    try {
      const { appraisals } = await this.ask({ type: "appraise", designs: [design] });
      return appraisals[0] as Appraisal;
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      throw new Failure(error.code, error.message.replace(/designs\.0\.?/, ""));
    }
  }

  private async run(): Promise<void> {
    this.busy = true;
    for (;;) {
      const design = this.wanted.find((each) => !this.verdicts.has(JSON.stringify(each)));
      if (!design) break;
      if (this.verdicts.size > REMEMBERED + this.wanted.length) this.verdicts.clear();
      try {
        this.verdicts.set(JSON.stringify(design), { appraisal: await this.appraise(design) });
        this.outage = undefined;
      } catch (error) {
        const verdict = { trouble: reasonOf(error) };
        if (isTransient(error)) this.outage = verdict;
        else this.verdicts.set(JSON.stringify(design), verdict);
      }
      this.changed.emit();
      await new Promise((rested) => setTimeout(rested, this.outage ? RETRY_MS : REST_MS));
    }
    this.busy = false;
  }
}
