/** The scores, and what each side did with its battle. */

import { endingText } from "../match/words";
import type { Archive } from "./archive";
import { Download, Share } from "./download";
import { type Played, playersOf } from "./played";
import "./summary.css";

export function Summary({ match, archive }: { match: Played; archive: Archive }) {
  const { id, connection, result } = match;
  const referee = match.seats.find(({ role }) => role === "referee")?.name;
  const sides = [...archive.sides.keys()];
  const rounds = (side: number) => archive.rounds.filter((round) => round.side === side);
  const findings = (side: number) =>
    archive.findings.filter((finding) => finding[2] === side && !archive.isFalse(finding));
  const fielded = (side: number) => archive.side(side).roster.size;
  const enemies = (side: number) =>
    sides.reduce((sum, each) => sum + fielded(each), -fielded(side));
  const ROWS: Record<string, (side: number) => string | number> = {
    Points: (side) => result?.scores[side] ?? archive.side(side).latest.score,
    "Units lost": (side) =>
      `${archive.casualties.filter((lost) => lost.side === side).length} of ${fielded(side)}`,
    "Rounds fired": (side) => rounds(side).length,
    "Rounds shot down": (side) => rounds(side).filter(({ downed }) => downed).length,
    "First round": (side) => turnText(rounds(side)[0]?.turn),
    "First contact": (side) =>
      turnText(archive.side(side).frames.find(({ contacts }) => contacts?.length)?.turn),
    ...(archive.findings.length > 0 && {
      "Enemy units found": (side: number) =>
        `${new Set(findings(side).map((f) => `${f[6]} ${f[7]}`)).size} of ${enemies(side)}`,
    }),
  };
  return (
    <div class="review-summary">
      {result && <p>{endingText(result)}</p>}
      {referee && (
        <p>
          Refereed by <bdi>{referee}</bdi>, whose acts are under Orders.
        </p>
      )}
      <table>
        <thead>
          <tr>
            <td />
            {sides.map((side) => (
              <th key={side} scope="col">
                {archive.sideName(side)}
                {side === result?.winner && " (won)"}
                <small>
                  <bdi>{playersOf(match, side)}</bdi>
                </small>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {Object.entries(ROWS).map(([title, figure]) => (
            <tr key={title}>
              <th scope="row">{title}</th>
              {sides.map((side) => (
                <td key={side}>{figure(side)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {result && id && connection && (
        <div class="buttons">
          <Download id={id} connection={connection} />
          <Share id={id} connection={connection} />
        </div>
      )}
    </div>
  );
}

function turnText(turn: number | undefined): string {
  return turn === undefined ? "never" : `turn ${turn}`;
}
