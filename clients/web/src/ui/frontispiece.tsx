/** The game in one picture: a gun fires, two posts hear it, and the answer is on its way. */

import ground from "./ground.svg";

/** Each has its x and y, and the angle of its bearing. */
const POSTS = [
  [290, 215, 21.6],
  [500, 800, -58.4],
];

export function Frontispiece() {
  return (
    <div class="frontispiece" aria-hidden="true">
      <svg viewBox="0 0 1000 1000" preserveAspectRatio="xMidYMid slice" aria-hidden="true">
        <image href={ground} width="1000" height="1000" />
        {POSTS.map(([x, y, angle]) => (
          <g key={x} transform={`translate(${x} ${y})`}>
            <path class="bearing" d="M0 0 640-34V34z" transform={`rotate(${angle})`} />
            <rect class="friend" x="-23" y="-15" width="46" height="30" />
            <path class="sign" d="m0-9 10 17h-20z" />
          </g>
        ))}
        <path class="flight" d="M260 640Q470 330 745 396" />
        <ellipse class="fix" cx="748" cy="396" rx="52" ry="40" />
        <path class="foe" d="m748 372 24 24-24 24-24-24z" />
        <circle cx="748" cy="396" r="6" />

        <path class="escape" d="M260 640q-4 55 30 92" />
        <circle class="fix" cx="260" cy="640" r="22" />
        <path
          class="burst"
          d="m260 622 4 11 12-5-6 11 10 7-12 1 1 12-9-8-9 8 1-12-12-1 10-7-6-11 12 5z"
        />
        <rect class="friend" x="277" y="728" width="46" height="30" />
        <circle cx="300" cy="743" r="6" />

        <text x="290" y="184">
          Heard on 112°
        </text>
        <text x="500" y="842">
          Heard on 032°
        </text>
        <text class="hostile" x="748" y="336">
          Their gun, ±80 m
        </text>
        <text class="hostile" x="350" y="650">
          Their answer
        </text>
        <text x="300" y="785">
          Your gun, long gone
        </text>
      </svg>
    </div>
  );
}
