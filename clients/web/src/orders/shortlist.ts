/** Which guns can hit a contact, best first. */

import type { Match } from "../match/match";
import { drops } from "../match/words";
import type { Contact, Forecast, Unit } from "../protocol.gen";
import { MOST_ASKED } from "./batches";
import { forecast } from "./forecasts";
import { formsFor, orderFrom, ownUnits, takes } from "./forms";
import { loadFields, PLAIN_LOAD } from "./loads";
import { isLamp, stockOf, weaponsOf } from "./mission";
import { nearestFirst } from "./places";

const MOST_TRIED = 2 * MOST_ASKED;

/** The best that one gun can do. */
export interface Candidate extends Forecast {
  gun: Unit;
  mount: number;
  munition: string;
}

export async function shortlist(match: Match, contact: Contact): Promise<Candidate[]> {
  const tries = nearestFirst(ownUnits(match), contact)
    .flatMap((gun) => waysToFire(match, gun, contact))
    .slice(0, MOST_TRIED);
  const forecasts = await forecast(
    match,
    tries.map(({ order }) => order),
  );
  const ranked: Candidate[] = tries.map((way, index) => ({ ...way, ...forecasts[index] }));
  // A charge never misses, but has to be carried there.
  const merit = ({ gun, mount, fire }: Candidate) =>
    fire && weaponsOf(match, gun)[mount]?.delivery === "charge" ? 0 : (fire?.chance ?? -1);
  ranked.sort(
    (a, b) => merit(b) - merit(a) || (a.fire?.impact_turn ?? 0) - (b.fire?.impact_turn ?? 0),
  );
  return ranked.filter((way) => ranked.find(({ gun }) => gun === way.gun) === way);
}

/** Each mount with its usual shell. At an aircraft, only the server knows which shell will do. */
function waysToFire(match: Match, gun: Unit, contact: Contact) {
  const form = formsFor(match, gun).find((each) => takes(each, "mission"));
  if (!form) return [];
  return weaponsOf(match, gun).flatMap((weapon, mount) =>
    (drops(weapon) || isLamp(weapon) ? [] : stockOf(match, gun, mount))
      .slice(0, contact.z && weapon.anti_air ? undefined : 1)
      .map(([munition]) => {
        const order = orderFrom(form, gun, {
          contact: contact.id,
          mount,
          munition,
          ...loadFields(weapon, PLAIN_LOAD),
        });
        return { gun, mount, munition, order };
      }),
  );
}
