/** The designs that can be opened: the player's own, and the stock ones to start from. */

import { Fragment } from "preact";
import type { Design, Wares } from "../protocol.gen";
import { saveFile } from "../ui/save-file";
import { Silhouette } from "./hulls";
import { portfolio } from "./portfolio";
import { lookUp, shelves, titleOf } from "./words";

/** A design without an `id` is not the player's yet. Changing it makes a copy that is. */
export interface Opened {
  id?: string;
  design: Design;
}

interface Props {
  wares: Wares;
  opened: Opened;
  open(opened: Opened): void;
}

export function DesignList({ wares, opened, open }: Props) {
  const own = portfolio.all;
  const entry = ({ id, design }: Opened) => (
    <li key={id ?? design.name}>
      <button
        type="button"
        aria-current={id ? id === opened.id : design === opened.design}
        onClick={() => open({ id, design })}
      >
        <svg class="thumb hull" viewBox="-110 -100 220 200" aria-hidden="true">
          <g transform="rotate(90)">
            <Silhouette role={lookUp(wares.chassis, design.chassis)?.role} hovers={false} />
          </g>
        </svg>
        <span>
          <strong>{design.name}</strong>
          <small>{titleOf(wares.chassis, design.chassis)}</small>
        </span>
      </button>
    </li>
  );
  return (
    <nav class="design-list" id="design-list" aria-label="Designs">
      <h3 class="caption">Your designs</h3>
      <ul aria-label="Your designs">{own.map(entry)}</ul>
      {!own.length && (
        <small>None yet. Change a stock design, and the copy is kept in this browser.</small>
      )}
      {portfolio.damaged.map(({ id, text }) => (
        <div key={id} class="problem">
          A stored design is damaged, and cannot be opened.
          <div class="buttons">
            <button type="button" onClick={() => saveFile("damaged-design.txt", new Blob([text]))}>
              Save its text
            </button>
            <button type="button" onClick={() => portfolio.remove(id)}>
              Discard it
            </button>
          </div>
        </div>
      ))}
      {shelves(wares).map(([heading, designs]) => (
        <Fragment key={heading}>
          <h3 class="caption">{heading}</h3>
          <ul aria-label={heading}>{designs.map(([, design]) => entry({ design }))}</ul>
        </Fragment>
      ))}
    </nav>
  );
}
