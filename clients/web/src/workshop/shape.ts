/** Whether stored data is enough like a design to be shown. The server judges the rest. */

import type { Design } from "../protocol.gen";

type Test = (value: unknown) => boolean;

const text: Test = (value) => typeof value === "string";
const number: Test = (value) => typeof value === "number";

function listOf(test: Test): Test {
  return (value) => Array.isArray(value) && value.every(test);
}

function isTable(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function tableOf(test: Test): Test {
  return (value) => isTable(value) && Object.values(value).every(test);
}

function fields(required: Record<string, Test>, optional: Record<string, Test>): Test {
  return (value) =>
    isTable(value) &&
    Object.entries(required).every(([key, test]) => test(value[key])) &&
    Object.entries(optional).every(([key, test]) => value[key] === undefined || test(value[key]));
}

const mount = fields(
  { kind: text, weapons: listOf(text) },
  {
    size: text,
    facing: text,
    gunner: number,
    ammunition: tableOf(tableOf(number)),
    kit: listOf(text),
    spares: number,
    launcher: fields(
      {},
      {
        volley: text,
        rate: number,
        step: number,
        range: number,
        damage: number,
        ammunition: number,
      },
    ),
  },
);

export const isDesign = fields(
  { name: text, chassis: text },
  {
    armor_coats: number,
    concealed_coats: number,
    power_packs: number,
    crew: number,
    drive: text,
    licence: text,
    screens: listOf(text),
    images: listOf(text),
    equipment: listOf(text),
    mounts: listOf(mount),
  },
) as (value: unknown) => value is Design;
