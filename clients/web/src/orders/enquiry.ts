/** A question for the server that keeps changing, asked no faster than the rate limit allows. */

import type { Signal } from "../signal";

const PAUSE_MS = 70;

export class Enquiry<Question, Answer> {
  /** The last answer. While the question changes, it may be for one just dropped. */
  answer: Answer | undefined;
  private question: Question | null = null;
  private wanted = "null";
  private answered = "null";
  private busy = false;

  /** `weight` is how many plain questions this one costs. */
  constructor(
    private readonly ask: (question: Question) => Promise<Answer>,
    private readonly changed: Signal,
    private readonly weight: (question: Question) => number = () => 1,
  ) {}

  /** Whether the answer is to the question as it now stands. */
  get current(): boolean {
    return this.wanted === this.answered;
  }

  /** While one question is out, only the latest of those that follow is kept. */
  want(question: Question | null): void {
    this.question = question;
    this.wanted = JSON.stringify(question);
    if (question === null) {
      this.answer = undefined;
      this.answered = this.wanted;
    } else if (!this.busy) void this.work();
  }

  private async work(): Promise<void> {
    this.busy = true;
    while (this.question !== null && !this.current) {
      const { question, wanted } = this;
      // Asking fails when the match has ended or the seat is gone, which the page says anyway.
      const answer = await this.ask(question).catch(() => undefined);
      if (this.question === null) break;
      this.answer = answer;
      this.answered = wanted;
      this.changed.emit();
      await new Promise((resolve) => setTimeout(resolve, PAUSE_MS * this.weight(question)));
    }
    this.busy = false;
  }
}
