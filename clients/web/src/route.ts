/** The page's addresses. They live in the fragment, which no access log sees. */

export const SECTIONS = ["", "open", "broadcasts", "ladder", "finished"] as const;
export type Section = (typeof SECTIONS)[number];

export type Route =
  | { page: "lobby"; section: Section }
  | { page: "designer" }
  | { page: "file" }
  | { page: "join"; match: string; invite?: string }
  | { page: "play"; match: string; seat: number; replay: boolean }
  | { page: "watch"; match: string; key: string | undefined }
  | { page: "unknown" };

export const DESIGNER_LINK = "#designer";
export const FILE_LINK = "#replay";

export function readRoute(hash: string): Route {
  const section = SECTIONS.find((each) => each === hash.slice(1));
  if (section !== undefined) return { page: "lobby", section };
  const [, open] = /^#open\/([0-9a-f]{16})$/.exec(hash) ?? [];
  if (open) return { page: "join", match: open };
  if (hash === DESIGNER_LINK) return { page: "designer" };
  if (hash === FILE_LINK) return { page: "file" };
  const [, watched, key] = /^#watch\/([0-9a-f]{16})(?:\/([\w-]{1,64}))?$/.exec(hash) ?? [];
  if (watched) return { page: "watch", match: watched, key };
  const [, page, match, last, replay] =
    /^#(join|play)\/([0-9a-f]{16})\/([\w-]{1,64})(\/replay)?$/.exec(hash) ?? [];
  if (!match || !last) return { page: "unknown" };
  return page === "join"
    ? { page: "join", match, invite: last }
    : { page: "play", match, seat: Number(last), replay: Boolean(replay) };
}

export function inviteLink(match: string, invite: string): string {
  return new URL(`#join/${match}/${invite}`, location.href).href;
}

/** To the terms of an open match, where anyone can take a seat. */
export function openLink(match: string): string {
  return `#open/${match}`;
}

/** The seat is in the address so that two tabs can hold different seats of one match. */
export function seatLink(match: string, seat: number): string {
  return new URL(`#play/${match}/${seat}`, location.href).href;
}

/** Only a broadcast needs no key. */
export function watchLink(match: string, key?: string): string {
  return new URL(key ? `#watch/${match}/${key}` : `#watch/${match}`, location.href).href;
}

export function replayLink(match: string, seat: number): string {
  return `${seatLink(match, seat)}/replay`;
}
