/** Names for the parts of the protocol that the generated types leave anonymous. */

import type {
  Enact,
  Frame,
  Orders,
  PastCommand,
  PastWindow,
  Reply,
  Request,
  Unit,
} from "./protocol.gen";

export type Order = Orders["orders"][number];
export type Task = Unit["plan"][number];
export type Reaction = Unit["reactions"][number];
export type Fact = PastWindow["facts"][number];
export type Act = Enact["act"];
export type Deed = NonNullable<PastCommand["deed"]>;
export type BattleEvent = NonNullable<Frame["events"]>[number];

/** A place on the map in decimetres: x runs east and y north. */
export interface Point {
  x: number;
  y: number;
}

/** A request that has yet to be given its id. */
export type Question<R = Request> = R extends unknown ? Omit<R, "id"> : never;

interface ReplyTypes {
  ping: "pong";
  scenarios: "scenarios";
  create: "created";
  join: "welcome";
  resume: "welcome";
  orders: "ack";
  undo: "ack";
  ready: "ack";
  resign: "ack";
  offer: "ack";
  preview: "previewed";
  look: "looked";
  coverage: "coverage";
  timetable: "timetable";
  invite: "invited";
  declare: "declared";
  briefing: "briefing";
  replay: "replay";
  review: "review";
  workshop: "workshop";
  appraise: "appraised";
  muster: "ack";
  leave: "done" | "ack";
  guest: "account";
  register: "account";
  log_in: "account";
  account: "account";
  log_out: "done";
  password: "done";
  about: "about";
  matches: "matches";
  ladder: "ladder";
  seek: "seeking";
  rematch: "rematch";
  say: "ack";
  mute: "ack";
  mark: "ack";
  unmark: "ack";
  watch: "overview";
  share: "shared";
  survey: "surveyed";
  act: "ack";
  retract: "ack";
  recess: "ack";
  rule: "ack";
}

export type Answer<Q extends Question> = Extract<Reply, { type: ReplyTypes[Q["type"]] }>;
