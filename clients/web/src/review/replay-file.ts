/** Reads a replay file in the page. It may have come from anyone. */

import { readTerrain, type Terrain } from "../match/terrain";
import { type Briefing, FORMAT } from "../protocol.gen";
import { Archive } from "./archive";
import type { Played } from "./played";
import { decoder, RecordReader, Unreadable } from "./records";
import { storyOf } from "./story";

const MAGIC = "counterfire replay";
const MIB = 1024 * 1024;
const MOST_BYTES = 32 * MIB;
const MOST_UNPACKED = 64 * MIB;
// A real file unpacks to a few times its size.
const MOST_GROWTH = 32;
const MOST_SIDES = 8;

interface Header {
  kind: string;
  format: number;
  players: (string | null)[];
  sides: number[];
  referee?: string;
  briefing: Briefing;
}

export interface Opened {
  match: Played;
  terrain: Terrain;
  archive: Archive;
}

export async function readReplay(file: File): Promise<Opened> {
  try {
    if (file.size > MOST_BYTES) {
      throw new Unreadable(`it is over ${MOST_BYTES / MIB} MiB, the limit for a replay`);
    }
    const bytes = await file.arrayBuffer().catch(() => {
      throw new Unreadable("the browser cannot read it as a file");
    });
    return await read(partsOf(bytes), Math.min(MOST_UNPACKED, MOST_GROWTH * file.size));
  } catch (error) {
    const reason = error instanceof Unreadable ? error.message : "it is damaged";
    throw new Error(`Cannot open ${file.name}: ${reason}.`);
  }
}

/** As many values as are whole. */
function* partsOf(bytes: ArrayBuffer): Generator<unknown> {
  try {
    yield* decoder.decodeMulti(bytes);
  } catch {}
}

async function read(parts: Generator<unknown>, room: number): Promise<Opened> {
  const header = parts.next().value as Header | undefined;
  if (header?.kind !== MAGIC) {
    throw new Unreadable("it is not a Counterfire replay, or only the start of one");
  }
  const { format, briefing, sides, players, referee } = header;
  if (format !== FORMAT) {
    throw new Unreadable(`it is in format ${Number(format)}; this version reads only ${FORMAT}`);
  }
  if (briefing.sides.length > MOST_SIDES) throw new Error("Too many sides.");

  const terrain = await readTerrain(briefing.chart);
  const archive = new Archive(briefing);
  const records = new RecordReader(room);
  for (const chunk of parts) {
    for (const past of records.read(chunk as Uint8Array)) archive.add(past);
    for (const casualty of archive.casualties) storyOf(archive, casualty);
    // The page can answer between chunks.
    await new Promise((resume) => setTimeout(resume));
  }
  const { result } = records;
  if (!result) throw new Unreadable("it stops before the end of the match");
  const seats: Played["seats"] = sides.map(
    (side, seat) => ({ seat, side, role: "player", name: players[seat] ?? null }) as const,
  );
  if (referee) seats.push({ seat: seats.length, side: null, role: "referee", name: `${referee}` });
  return {
    match: { id: null, briefing, side: 0, playing: false, result, seats },
    terrain,
    archive,
  };
}
