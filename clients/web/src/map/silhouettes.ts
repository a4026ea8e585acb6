/** Icons for what the standard lacks, in milsymbol's square of 200. Its frames go round them. */

const PATHS = {
  "S-P-VF----": "M100 68l26 58-26-14-26 14z",
  "S-P-VE----": "M100 62l11 22v24l15 14v10l-26-7-26 7v-10l15-14V84z",
  "S-P-VC----": "M100 58l13 16v20h8V82h11v52h-20v-7H88v7H68V82h11v12h8V74z",
  "S-P-VM----":
    "M82 102a18 18 0 1 1 36 0 18 18 0 1 1-36 0M96 72h8v60h-8zM70 98h60v8H70zM76 84l6-6 42 42-6 6zM118 78l6 6-42 42-6-6z",
  "S-P-VX----": "M100 72l7 23 23 7-23 7-7 23-7-23-23-7 23-7z",
  "S-G-UB----": "M66 120l14-40h40l14 40zM86 92v9h28v-9z",
};

export const silhouettes = {
  type: "letter",
  icons(icons: Record<string, unknown>): void {
    for (const [code, d] of Object.entries(PATHS)) {
      icons[code] = [{ type: "path", d, fill: "black", stroke: false }];
    }
  },
};
