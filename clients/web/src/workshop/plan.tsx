/** The vehicle from above, with the ground that each mount covers. */

import { DEGREE, type Fitted } from "../protocol.gen";
import type { Bench } from "./bench";
import { hullOf, Silhouette } from "./hulls";
import { lookUp, titleOf } from "./words";

const RIM = 176;
const BEARINGS = Array.from({ length: 36 }, (_, step) => step * 10);

/** Its angles are in degrees. */
interface Placed extends Fitted {
  number: number;
  x: number;
  y: number;
  radius: number;
}

export function Plan({ bench }: { bench: Bench }) {
  const { wares, design, chassis } = bench;
  const [width, length] = hullOf(chassis?.role).reach;
  const mounts = place(bench, width, length);
  const showing = (design.armor_coats ?? 0) - (design.concealed_coats ?? 0);
  const hovers = (design.drive ?? design.chassis).startsWith("hover");
  return (
    <figure class="plan-view">
      <svg viewBox="-200 -200 400 400" role="img" aria-label={`Plan of ${design.name}, nose up`}>
        <circle class="rose" r={RIM} />
        {BEARINGS.map((bearing) => (
          <path
            key={bearing}
            class="rose"
            d={`M0 ${-RIM}v${bearing % 90 ? -5 : -10}`}
            transform={`rotate(${bearing})`}
          />
        ))}
        <text class="nose" y={-RIM - 13}>
          FRONT
        </text>
        {mounts.map((mount) => (
          <Sector key={mount.number} mount={mount} />
        ))}
        {Boolean(design.screens?.length) && (
          <ellipse class="screen" rx={width + 34} ry={length + 26} />
        )}
        <g
          class={design.reflective_paint ? "hull reflective" : "hull"}
          stroke-width={1.5 + Math.sqrt(Math.max(0, showing)) * 1.6}
        >
          <Silhouette role={chassis?.role} hovers={hovers} />
        </g>
        {mounts.map((mount) => (
          <g
            key={mount.number}
            class={classOf(mount, "gun")}
            transform={`translate(${mount.x} ${mount.y})`}
          >
            {mount.arc > 0 && <path d="M0-10v-16" transform={`rotate(${mount.facing})`} />}
            <circle r={mount.arc < 360 ? 10 : 13} />
            <text y="5">{mount.number}</text>
          </g>
        ))}
      </svg>
      <figcaption>
        <ol>
          {mounts.map(({ number, title, arc }) => (
            <li key={number}>
              <span class="numeral">{number}</span>
              <span>
                {[...new Set(design.mounts?.[number - 1]?.weapons)]
                  .map((key) => titleOf(wares.weapons, key))
                  .join(", ") || "Empty"}
                <small>
                  {title}
                  {arc > 0 && (arc === 360 ? ", all\u00a0round" : `, ${arc}°`)}
                </small>
              </span>
            </li>
          ))}
        </ol>
        {!design.mounts?.length && <small>Unarmed. Add a mount to see its arc.</small>}
      </figcaption>
    </figure>
  );
}

function classOf({ concealed }: Fitted, name: string): string {
  return concealed ? `${name} concealed` : name;
}

/** Turrets stand along the spine, pods under the wings, and the rest on the side that they face. */
function place({ wares, design, appraisal }: Bench, width: number, length: number): Placed[] {
  const mounts = (design.mounts ?? []).flatMap(({ kind }, index) => {
    const fitted = appraisal?.mounts[index];
    if (!fitted) return [];
    const [facing, arc] = [fitted.facing / DEGREE, fitted.arc / DEGREE];
    const station = lookUp(wares.mounts, kind)?.faces ? facing : kind === "pod" ? "wing" : "spine";
    // What is dropped or guided from a fixed mount is not aimed, so it has no arc to draw.
    return {
      ...fitted,
      number: index + 1,
      station,
      facing,
      arc: station === "spine" ? arc : arc % 360,
    };
  });
  return mounts.map((mount) => {
    const { station, facing } = mount;
    const fellows = mounts.filter((each) => each.station === station);
    const rank = fellows.indexOf(mount);
    const spread = (span: number, gap: number) =>
      (rank - (fellows.length - 1) / 2) * Math.min(gap, (2 * span) / fellows.length);
    const [east, north] = towards(facing, 1);
    let [x, y] =
      facing % 180 ? [east * width, spread(length, 24)] : [spread(width + 12, 24), north * length];
    if (station === "spine") [x, y] = [0, 8 + spread(length, 42)];
    if (station === "wing") [x, y] = [(rank % 2 ? 1 : -1) * (46 + 26 * Math.floor(rank / 2)), 8];
    // Arcs end short of the rim, and rings short of each other.
    const radius = station === "spine" ? RIM - 14 - 11 * (rank % 5) : RIM - 6 - Math.hypot(x, y);
    return { ...mount, x, y, radius: Math.max(30, radius) };
  });
}

function towards(degrees: number, length: number): [x: number, y: number] {
  const angle = (degrees * Math.PI) / 180;
  return [length * Math.sin(angle), -length * Math.cos(angle)];
}

function Sector({ mount }: { mount: Placed }) {
  const { x, y, facing, arc, radius } = mount;
  if (arc === 0) return null;
  if (arc === 360) return <circle class={classOf(mount, "arc round")} r={radius} />;
  const edge = (degrees: number) => towards(facing + degrees, radius).join(" ");
  return (
    <path
      class={classOf(mount, "arc")}
      transform={`translate(${x} ${y})`}
      d={`M0 0L${edge(-arc / 2)}A${radius} ${radius} 0 ${Number(arc > 180)} 1 ${edge(arc / 2)}z`}
    />
  );
}
