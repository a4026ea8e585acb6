/** A match as one seat sees it, and the commands that the seat can give. */

import { Log } from "../log/log";
import type { Connection } from "../net/connection";
import { reasonOf } from "../net/link";
import { History } from "../playback/history";
import { Survey } from "../playback/survey";
import type {
  Ack,
  Briefing,
  Forecast,
  Frame,
  Looked,
  Offered,
  Orders,
  Purse,
  Refusal,
  Rematched,
  Reply,
  Result,
  SeatInfo,
  Standing,
  TypeBrief,
  Undo,
  Unit,
  Welcome,
} from "../protocol.gen";
import { inviteLink } from "../route";
import { Signal } from "../signal";
import { Talk } from "../talk/talk";
import type { BattleEvent, Order, Point, Question } from "../wire";
import { Knowledge, learnTypes } from "./knowledge";

export class Match {
  readonly changed = new Signal();
  /** Fires when this seat gives orders, or takes them back. */
  readonly ordering = new Signal();
  readonly log: Log;
  readonly history: History;
  readonly talk: Talk;
  readonly id: string;
  readonly seat: number;
  readonly side: number;
  readonly playing: boolean;
  /** How many windows late anyone can watch, if they can. */
  readonly broadcast: number | undefined;
  seats: SeatInfo[] = [];
  window = 0;
  ready = false;
  /** How many messages of orders can be taken back. */
  undoable = 0;
  paused = false;
  /** Who has stopped the clock, if anyone has. */
  recess: Welcome["recess"];
  offers: Offered[] = [];
  result: Result | null = null;
  rematch: Rematched | null = null;
  /** What this seat may spend, in window 0 of a match with a budget. */
  purse: Purse | null = null;
  /** Why the server turned down the last command as a whole. */
  trouble: string | null = null;
  private readonly survey: Survey;
  private due: number | null = null;
  private clockLead = 0;

  constructor(
    readonly connection: Connection,
    readonly briefing: Briefing,
    welcome: Welcome,
  ) {
    this.id = welcome.match;
    this.seat = welcome.seat;
    this.side = welcome.side;
    this.playing = welcome.role === "player";
    this.broadcast = welcome.broadcast;
    this.log = new Log(`log/${this.id}/${this.seat}`, briefing);
    this.history = new History(new Knowledge(welcome.snapshot));
    this.survey = new Survey(connection, (coverage) => {
      this.history.cover(coverage);
      this.changed.emit();
    });
    this.talk = new Talk(connection, this.id, this.seat);
    this.talk.hear(welcome);
    this.resume(welcome);
  }

  get knowledge(): Knowledge {
    return this.history.present.knowledge;
  }

  /** The events of the last window. */
  get recent(): BattleEvent[] {
    return this.history.present.recent;
  }

  /** The side's units, with this seat's own first. */
  get forces(): Unit[] {
    const theirs = ({ seat }: Unit) => Number(seat !== this.seat);
    return [...this.knowledge.units.values()].sort((a, b) => theirs(a) - theirs(b));
  }

  get deploying(): boolean {
    return this.window === 0;
  }

  /** Whether this seat can still give orders. */
  get commanding(): boolean {
    return this.playing && !this.result && !this.knowledge.defeated;
  }

  get openSeats(): SeatInfo[] {
    return this.seats.filter((seat) => seat.role === "player" && seat.name === null);
  }

  /** Milliseconds until the window closes, or null while the clock is stopped. */
  get timeLeft(): number | null {
    if (this.due === null || this.paused || this.result) return null;
    return Math.max(0, this.due - Date.now() - this.clockLead);
  }

  /** Who commands a unit, if a team-mate does. */
  mateOf(unit: Unit): string | undefined {
    if (!this.playing || unit.seat === this.seat) return undefined;
    return this.seats.find(({ seat }) => seat === unit.seat)?.name ?? "A team-mate";
  }

  typeOf(unit: Unit): TypeBrief | undefined {
    return this.briefing.types[unit.type];
  }

  hear(reply: Reply): void {
    this.talk.hear(reply);
    switch (reply.type) {
      case "welcome":
        this.resume(reply);
        break;
      case "ordered":
        this.restand(reply.units);
        break;
      case "mustered":
        learnTypes(this.briefing, reply.snapshot);
        if (reply.seat === this.seat) this.purse = reply.purse;
        this.history.resume(new Knowledge(reply.snapshot), [], false);
        this.undoable = 0;
        this.survey.refresh();
        break;
      case "window":
        for (const frame of reply.frames) learnTypes(this.briefing, frame);
        this.log.learnNames(this.knowledge);
        this.history.extend(reply.frames);
        this.log.record(reply.frames, this.knowledge);
        this.window = reply.window;
        this.due = reply.due;
        this.ready = false;
        this.undoable = 0;
        this.seats = this.seats.map((seat) => (seat.ready ? { ...seat, ready: false } : seat));
        this.purse = null;
        this.trouble = null;
        this.result = reply.result ?? null;
        if (!this.result) this.survey.refresh();
        break;
      case "seats":
        this.seats = reply.seats;
        this.recess = reply.recess;
        this.offers = reply.offers ?? [];
        this.due = reply.due;
        break;
      case "rematch":
        this.rematch = reply;
        break;
      case "paused":
        this.paused = reply.paused;
        this.due = reply.due;
        break;
      default:
        return;
    }
    this.changed.emit();
  }

  /** Gives orders. Resolves with every refusal, or with null if the message was turned down whole. */
  async giveAll(orders: Order[]): Promise<Refusal[] | null> {
    const ack = await this.order({ type: "orders", window: this.window, orders });
    return ack && (ack.refused ?? []);
  }

  /** Takes back the last message of orders. Resolves with the ids of the units that it changed. */
  async undo(): Promise<number[]> {
    const ack = await this.order({ type: "undo", window: this.window });
    return (ack?.units ?? []).map(({ id }) => id);
  }

  async setReady(ready: boolean): Promise<void> {
    const { window } = this;
    const ack = await this.command({ type: "ready", window, ready });
    if (ack && window === this.window) {
      this.ready = ready;
      if (ready) this.undoable = 0;
    }
    this.changed.emit();
  }

  async resign(): Promise<void> {
    await this.command({ type: "resign" });
    this.changed.emit();
  }

  /** Offers or accepts a motion; or declines it, withdraws it, or ends the players' recess. */
  async agree(motion: Offered["motion"], agree: boolean): Promise<void> {
    await this.command({ type: "offer", motion, agree });
    this.changed.emit();
  }

  async preview(orders: Order[], jointly = false): Promise<Forecast[]> {
    return (await this.connection.ask({ type: "preview", orders, jointly })).forecasts;
  }

  look(unit: number | undefined, { x, y }: Point): Promise<Looked> {
    return this.connection.ask({ type: "look", unit, x, y });
  }

  /** The link to an open seat or, without one, for a spectator of this side. */
  async invite(seat?: number): Promise<string> {
    return inviteLink(this.id, (await this.connection.ask({ type: "invite", seat })).invite);
  }

  private async order(command: Question<Orders | Undo>): Promise<Ack | null> {
    this.ordering.emit();
    const ack = await this.command(command);
    // An acknowledgement that is repeated after a resume can be older than the snapshot.
    if (ack && command.window === this.window) {
      this.restand(ack.units ?? []);
      this.undoable = ack.undoable ?? this.undoable;
    }
    this.changed.emit();
    return ack;
  }

  private restand(standings: Standing[]): void {
    const coversOtherGround = standings.some(({ id, x, y, radar }) => {
      const unit = this.knowledge.units.get(id);
      return unit?.x !== x || unit.y !== y || unit.radar !== radar;
    });
    if (coversOtherGround) this.survey.refresh();
    this.history.present.knowledge = this.knowledge.standing(standings);
  }

  private async command(command: Parameters<Connection["command"]>[0]) {
    this.trouble = null;
    try {
      return await this.connection.command(command);
    } catch (error) {
      this.trouble = reasonOf(error);
      return null;
    }
  }

  private resume(welcome: Welcome): void {
    learnTypes(this.briefing, welcome.snapshot);
    const windowOf = ({ turn }: Frame) => Math.ceil(turn / this.briefing.window_turns);
    const missed = [...new Set(welcome.missed.map(windowOf))].map((window) =>
      welcome.missed.filter((frame) => windowOf(frame) === window),
    );
    this.history.resume(new Knowledge(welcome.snapshot), missed, welcome.history === "same");
    this.log.reconcile(this.knowledge.turn, welcome.history === "differs");
    for (const frames of missed) this.log.record(frames, this.knowledge);
    if (!welcome.result) this.survey.refresh();
    this.seats = welcome.seats;
    this.window = welcome.window;
    this.ready = welcome.ready;
    this.undoable = welcome.undoable;
    this.result = welcome.result;
    this.purse = welcome.purse ?? null;
    this.due = welcome.due;
    this.recess = welcome.recess;
    this.offers = welcome.offers ?? [];
    this.clockLead = welcome.now - Date.now();
  }
}
