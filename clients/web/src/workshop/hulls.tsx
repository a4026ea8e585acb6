/** Each role of chassis from above, nose up, about the origin. */

interface Hull {
  /** Half the width and half the length of the part that takes mounts. */
  reach: [x: number, y: number];
  /** Wheels, tracks, wings or trails, drawn beneath the body. */
  gear: string;
  body: string;
  detail: string;
}

function box(x: number, y: number, width: number, height: number): string {
  return `M${x} ${y}h${width}v${height}h${-width}z`;
}

function wheels(x: number, length: number, ...axles: number[]): string {
  return axles.map((y) => box(-x - 8, y, 12, length) + box(x - 4, y, 12, length)).join("");
}

const CAR: Hull = {
  reach: [32, 66],
  gear: wheels(30, 26, -52, 28),
  body: "M-32-50q0-18 18-18h28q18 0 18 18V56q0 12-12 12h-40q-12 0-12-12z",
  detail: "M-26-32q26-10 52 0l-4 13h-44zM-22 38h44l3 10h-50z",
};

const HULLS: Record<string, Hull> = {
  car: CAR,
  cycle: {
    reach: [16, 44],
    gear: box(-4, -60, 8, 32) + box(-5, 28, 10, 32),
    body: "M0-42q14 4 14 26l-3 24 3 26q-14 14-28 0l3-26-3-24q0-22 14-26z",
    detail: "M-24-26q24-12 48 0v3q-24-10-48 0zM-7 2h14v28h-14z",
  },
  transport: {
    reach: [38, 92],
    gear: wheels(36, 24, -80, 28, 58),
    body: "M-34-80q0-14 14-14h40q14 0 14 14v28h4V94h-76V-52h4z",
    detail: "M-28-80q28-8 56 0l-2 11h-52zM-34-52h68v2h-68z",
  },
  explorer: {
    reach: [40, 74],
    gear: wheels(40, 132, -66),
    body: "M-22-78h44l18 24V64l-10 12h-60l-10-12V-54z",
    detail: "M-20-66h40l10 14h-60zM-24 56h48v3h-48zM-24 63h48v3h-48z",
  },
  helicopter: {
    reach: [24, 52],
    gear: `${box(-62, -6, 124, 12)}${box(-20, 92, 40, 8)}M-66-78 66 70l4-4-132-148zM66-78-66 70l-4-4 132-148z`,
    body: "M0-66q24 4 24 48 0 40-18 56l-3 70h-6l-3-70q-18-16-18-56 0-44 24-48z",
    detail: "M0-59q16 3 18 26h-36q2-23 18-26z",
  },
  aircraft: {
    reach: [22, 80],
    gear: "M0-34 96 18v18L0 24l-96 12V18zM0 54l40 28v10L0 84l-40 8V82z",
    body: "M0-96q20 26 22 70L14 84h-28l-8-110q2-44 22-70z",
    detail: "M0-72q11 12 11 34h-22q0-22 11-34z",
  },
  fighter: {
    reach: [18, 62],
    gear: "M0-20 72 44l4-62h6l2 92L0 52l-84 22 2-92h6l4 62z",
    body: "M0-94 18-30l4 92-10 12h-24l-10-12 4-92z",
    detail: "M0-74l8 26h-16zM-12 74h9v10h-9zM3 74h9v10H3z",
  },
  escort: {
    reach: [24, 76],
    gear: `${box(-50, 26, 16, 66)}${box(34, 26, 16, 66)}${box(-36, 44, 72, 22)}`,
    body: "M-8-96h16l16 44V74l-8 14h-32l-8-14V-52z",
    detail: "M-7-80h14l5 14h-24zM-14 88h28v7h-28z",
  },
  capital: {
    reach: [40, 84],
    gear: `${box(-60, -14, 120, 26)}${box(-68, 34, 136, 40)}`,
    body: "M-16-98h32l20 42 10 128-10 16h-72l-10-16 10-128z",
    detail: "M-12-88h24l4 9h-32zM-32 88h16v9h-16zM-8 88H8v9H-8zM16 88h16v9H16z",
  },
  soldier: {
    reach: [50, 40],
    gear: `${box(14, -96, 13, 120)}M-54 10 8-58l14 12-52 70z`,
    body: "M-66 26q0-30 66-30t66 30q0 34-66 34t-66-34z",
    detail: "M0-8a30 30 0 1 0 .1 0z",
  },
  artillery: {
    reach: [30, 40],
    gear: `${wheels(36, 44, -18)}M-14 16-46 92l9 4L0 22l37 74 9-4-32-76z`,
    body: "M-34-24q34-14 68 0v8h-10v42h-48v-42h-10z",
    detail: "",
  },
};

export function hullOf(role = ""): Hull {
  return HULLS[role] ?? CAR;
}

export function Silhouette({ role, hovers }: { role: string | undefined; hovers: boolean }) {
  const { reach, gear, body, detail } = hullOf(role);
  const [x, y] = [reach[0] + 10, reach[1] + 12];
  return (
    <>
      {hovers ? (
        <rect class="gear" x={-x} y={-y} width={2 * x} height={2 * y} rx="26" />
      ) : (
        <path class="gear" d={gear} />
      )}
      <path class="body" d={body} />
      <path class="detail" d={detail} />
    </>
  );
}
