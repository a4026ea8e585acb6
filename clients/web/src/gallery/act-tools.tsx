/** The referee picks a tool, says what it makes, and taps the map. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Choice } from "../lobby/choice";
import { count } from "../match/words";
import { useTask } from "../ui/hooks";
import { Problem } from "../ui/sheet";
import type { Act, Point } from "../wire";
import type { Bench } from "./bench";
import type { Gallery } from "./gallery";
import type { Picker } from "./picker";

const TOOLS = { place: "Place a unit", plant: "Plant a false contact" } as const;
const LIFETIMES = [1, 5, 10, 20, 50, 100, 1000];

type Tool = keyof typeof TOOLS;

export function ActTools(props: { gallery: Gallery; bench: Bench; picker: Picker }) {
  const { gallery, bench, picker } = props;
  const task = useTask();
  const [chosen, choose] = useState<Tool>("place");
  const [type, setType] = useState(bench.types[0]?.[0] ?? "");
  const [side, setSide] = useState(0);
  const [turns, setTurns] = useState(20);
  const [wanted, want] = useState<{ seat?: number; seems?: number }>({});

  const sides = gallery.briefing.sides.map(({ name }, index): [number, string] => [index, name]);
  const enemies = sides.filter(([index]) => index !== side);
  const commanders = gallery.seats
    .filter((each) => each.role === "player" && each.side === side)
    .map(({ seat, name }, index): [number, string] => [seat, `${index + 1}. ${name ?? "Open"}`]);
  const { seat = commanders[0]?.[0], seems = enemies[0]?.[0] } = wanted;

  const actAt = useRef<(point: Point) => Act>(null);
  actAt.current = ({ x, y }) =>
    chosen === "place"
      ? { kind: chosen, side, type, x, y, seat }
      : { kind: chosen, side, type, x, y, turns, seems };
  const use = (point: Point) => {
    const act = actAt.current?.(point);
    if (act) task.run(() => bench.act(act));
  };
  const tool = picker.aiming ? chosen : null;
  const take = (next: Tool) => {
    choose(next);
    picker.aim(next === tool ? null : use);
  };
  useLayoutEffect(() => () => picker.aim(null), []);

  return (
    <section aria-label="Tools">
      <h3>Tools</h3>
      <div class="buttons">
        {(Object.keys(TOOLS) as Tool[]).map((each) => (
          <button key={each} type="button" aria-pressed={each === tool} onClick={() => take(each)}>
            {TOOLS[each]}
          </button>
        ))}
      </div>
      {tool && <Problem text={task.error} />}
      {tool && (
        <div class="fields">
          <Choice
            label={tool === "place" ? "For" : "To deceive"}
            value={side}
            options={sides}
            set={(side) => {
              setSide(side);
              want({});
            }}
          />
          <Choice label="Type" value={type} options={bench.types} set={setType} />
          {tool === "place" && commanders.length > 1 && (
            <Choice
              label="Commander"
              value={seat}
              options={commanders}
              set={(seat) => want({ ...wanted, seat })}
            />
          )}
          {tool === "plant" && enemies.length > 1 && (
            <Choice
              label="Seems to be"
              value={seems}
              options={enemies}
              set={(seems) => want({ ...wanted, seems })}
            />
          )}
          {tool === "plant" && (
            <Choice
              label="Lasts"
              value={turns}
              options={LIFETIMES.map((each) => [each, count(each, "turn")])}
              set={setTurns}
            />
          )}
        </div>
      )}
      {tool && (
        <p>
          <small>
            Pick a place on the map.
            {tool === "plant" && " It shows only if that side would sense a real unit there."}
          </small>
        </p>
      )}
    </section>
  );
}
