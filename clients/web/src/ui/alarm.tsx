/** Missiles and shells on their way to the side's units, hits and losses, on the turn that the map shows. */

import { isCrack } from "../log/log";
import type { Camera } from "../map/camera";
import { missilesIn } from "../map/missile-marks";
import type { Scene } from "../map/scene";
import { wentOff } from "../match/ships";
import { count } from "../match/words";
import type { Playback } from "../playback/playback";
import type { Point } from "../wire";
import { useSignal } from "./hooks";

function alarmOf({ briefing, knowledge, recent }: Scene): {
  text: string;
  place?: Point | undefined;
} {
  const tracks = recent.filter((event) => event[0] === "track").filter((track) => track[6]);
  const airborne = knowledge.flying
    .filter((shell) => shell[0] === "track")
    .filter((track) => track[6]);
  const lost = recent
    .filter((event) => event[0] === "lost")
    .filter((event) => !(briefing.space && wentOff(event, recent)));
  const hits = recent.filter((event) => event[0] === "hit");
  const cracks = recent.filter((event) => event[0] === "heard").filter(isCrack);
  const dodges = recent.filter((event) => event[0] === "dodged");
  const silent = new Set(recent.map((event) => event[0] === "silent" && event[1]));
  const fallen = lost.map(([, id, name]) =>
    silent.has(id) ? `${name} (earlier, unnoticed)` : name,
  );
  const landing = Math.min(...airborne.map((track) => track[5]));
  const missiles = missilesIn(knowledge.events).filter((missile) => missile[7]);
  const news = [
    missiles.length > 0 && `Missile! ${missiles.length} making for your units.`,
    airborne.length > 0
      ? `Incoming! ${count(airborne.length, "shell")} on your units, landing on turn ${landing}.`
      : hits.length + tracks.length + cracks.length + dodges.length > 0 &&
        "Your units are under fire.",
    lost.length > 0 && `Lost: ${fallen.join(", ")}.`,
  ];
  const places = [
    ...missiles.map(([, , x, y]) => ({ x, y })),
    ...airborne.map(([, , x, y]) => ({ x, y })),
    ...lost.map(([, , , x, y]) => ({ x, y })),
    ...[...hits, ...dodges].flatMap(([, unit]) => knowledge.units.get(unit) ?? []),
    ...[...tracks, ...cracks].map(([, , x, y]) => ({ x, y })),
  ];
  return { text: news.filter(Boolean).join(" "), place: places[0] };
}

export function Alarm({
  playback,
  camera,
  over,
}: {
  playback: Playback;
  camera: Camera;
  over: boolean;
}) {
  useSignal(playback.turned);
  const { text, place } = alarmOf(playback.scene);
  if (!text || (over && !playback.behind)) return null;
  return (
    <p class="banner alarm" role="alert">
      <span>{text}</span>
      {place && (
        <button type="button" onClick={() => camera.lookAt(place)}>
          Show me
        </button>
      )}
    </p>
  );
}
