/** What the force picker has for sale. */

import { Fragment } from "preact";
import { glyph } from "../map/symbols";
import { type Basket, type Item, type Label, labelOf } from "./basket";
import type { Opened } from "./design-list";
import { portfolio } from "./portfolio";
import type { Shop } from "./shop";
import { credits, shelves } from "./words";

interface Props {
  shop: Shop;
  basket: Basket;
  /** Whether the force has as many units as it can. */
  full: boolean;
  design(opened?: Opened): void;
}

export function Goods({ shop, basket, full, design }: Props) {
  const { stock, designs } = shop.wares;
  const types = Object.keys(stock);
  const offer = (item: Item, opened?: Opened) => {
    const label = labelOf(item, shop);
    const held = basket.countOf(item);
    return (
      <li key={item.id ?? item.type}>
        <Labelled label={label} />
        <span class="price">
          {label.price === undefined ? "…" : credits(label.price)}
          {held > 0 && <small>{held} picked</small>}
        </span>
        {opened && (
          <button
            type="button"
            aria-label={`${item.id ? "Edit" : "View"} ${label.title}`}
            onClick={() => design(opened)}
          >
            {item.id ? "Edit" : "View"}
          </button>
        )}
        <button
          type="button"
          aria-label={`Add ${label.title}`}
          disabled={full || Boolean(label.fault)}
          onClick={() => basket.add(item)}
        >
          Add
        </button>
      </li>
    );
  };
  return (
    <section class="goods" aria-label="For sale">
      <header>
        <h3 class="caption">Your designs</h3>
        <button type="button" onClick={() => design()}>
          Open the designer
        </button>
      </header>
      <ul>{portfolio.all.map((owned) => offer(owned, owned))}</ul>
      {shelves(shop.wares).map(([heading, shelf]) => (
        <Fragment key={heading}>
          <h3 class="caption">{heading}</h3>
          <ul>{shelf.map(([type, each]) => offer({ type }, { design: each }))}</ul>
        </Fragment>
      ))}
      <h3 class="caption">Stock units</h3>
      <ul>{types.filter((type) => !designs[type]).map((type) => offer({ type }))}</ul>
    </section>
  );
}

export function Labelled({ label: { title, text, role, fault } }: { label: Label }) {
  return (
    <span class="labelled">
      <img src={glyph("FP", role).url} alt="" />
      <span>
        <strong>{title}</strong>
        {fault ? <small class="fault">Cannot be fielded. {fault}</small> : <small>{text}</small>}
      </span>
    </span>
  );
}
