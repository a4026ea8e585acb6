/** What the replay's map shows: a turn, through one side's eyes or as it really was. */

import type { Scene, Show } from "../map/scene";
import { Knowledge } from "../match/knowledge";
import { tabMemory } from "../net/memory";
import { Playhead, type Reel } from "../playback/playhead";
import type { Signal } from "../signal";
import { speaker } from "../sound/speaker";
import type { Archive, Casualty } from "./archive";
import type { Step } from "./discovery";
import type { Played } from "./played";

/** Where the viewer was. It outlasts a reload. */
interface Bookmark {
  turn: number;
  view: number | null;
  /** The index of the casualty whose story is open. */
  story: number | null;
}

export const SPEEDS = [0.5, 1, 2, 4, 16];
const TURN_MS = 450;
const FASTEST_HEARD = 2;

export function leaveBookmark({ id }: Played, bookmark: Bookmark): void {
  if (id) tabMemory.save(`replay/${id}`, bookmark);
}

export class Projector implements Show, Reel {
  readonly first = 0;
  readonly head: Playhead;
  readonly changed: Signal;
  /** A side, or null for the truth. */
  view: number | null;
  speed = 1;
  /** Whether a side's view also shows the enemies that it had not placed. */
  missed = false;
  /** Whether the map shows a window's orders on the turn after which they were given. */
  ordering = false;
  casualty: Casualty | undefined;
  /** The part of the casualty's story that is on show. */
  step: Step | undefined;
  private still: { key: string; scene: Scene; before: Scene } | null = null;

  constructor(
    readonly archive: Archive,
    readonly match: Played,
  ) {
    const kept = tabMemory.load<Bookmark>(`replay/${match.id}`);
    this.head = new Playhead(this, Math.min(this.last, kept?.turn ?? 0));
    this.changed = this.head.moved;
    // A file is mostly opened to learn what a bot saw.
    this.view = match.id ? (kept?.view ?? null) : match.side;
    this.casualty = archive.casualties[kept?.story ?? -1];
    this.head.turned.listen(() => {
      const story = this.casualty ? archive.casualties.indexOf(this.casualty) : null;
      leaveBookmark(match, { turn: this.head.turn, view: this.view, story });
    });
  }

  get last(): number {
    return this.archive.lastTurn;
  }

  /** Those whose records are on show. */
  get sides(): number[] {
    return this.view === null ? [...this.archive.sides.keys()] : [this.view];
  }

  get scene(): Scene {
    const { turn, progress } = this.head;
    const key = `${turn} ${this.view} ${this.archive.revision}`;
    if (this.still?.key !== key) {
      this.still = { key, before: this.sceneAt(turn - 1), scene: this.sceneAt(turn) };
    }
    const { scene, before } = this.still;
    if (progress === null) return scene;
    const events = this.view === null ? [] : this.archive.side(this.view).events(turn);
    return {
      ...scene,
      motion: { before: before.knowledge, truthBefore: before.truth, progress, events },
    };
  }

  set(
    choices: Partial<
      Pick<Projector, "view" | "speed" | "missed" | "ordering" | "casualty" | "step">
    >,
  ): void {
    Object.assign(this, choices);
    this.head.announce();
  }

  togglePlay(): void {
    if (this.head.playing) this.head.pause();
    else {
      if (this.head.turn === this.last) this.head.seek(0);
      this.head.play();
    }
  }

  /** Goes to the next or the last moment at which orders were given. */
  stepWindow(way: 1 | -1): void {
    const turns = this.archive.sittings.map(({ turn }) => turn);
    const now = this.head.turn;
    const next = turns.find((turn) => turn > now) ?? this.last;
    this.head.seek(way > 0 ? next : (turns.findLast((turn) => turn < now) ?? 0));
  }

  duration(): number {
    return TURN_MS / this.speed;
  }

  begin(turn: number, duration: number): void {
    if (this.speed > FASTEST_HEARD) return;
    const side = this.view ?? this.match.side;
    const scene = this.sceneAt(turn, side);
    speaker.play(this.archive.side(side).events(turn), scene, duration);
  }

  private sceneAt(turn: number, view = this.view): Scene {
    const { archive } = this;
    const side = view ?? this.match.side;
    const record = archive.side(side);
    const knowledge = record.at(turn);
    const scene = { briefing: archive.briefing, side, deploying: false };
    if (view !== null) {
      return { ...scene, knowledge, recent: record.events(archive.windowStart(turn), turn) };
    }
    const units = archive.living(side, turn);
    const scars = archive.scarsAt(turn);
    return {
      ...scene,
      knowledge: new Knowledge({ ...knowledge, units, scars, contacts: [], flying: [] }),
      recent: [],
      truth: archive.truthAt(turn, side),
    };
  }
}
