/** Every shortcut, on one card. */

import { Dialog } from "./dialog";

const KEYS: Record<string, [does: string, ...keys: string[]][]> = {
  Orders: [
    ["Previous and next unit", "[", "]"],
    ["Next contact", "N"],
    ["Move, fire: each button shows its letter", "M", "F"],
    ["Number of rounds", "1–9"],
    ["Line of sight", "L"],
    ["Put the order down", "Esc"],
    ["Undo", "U", "Ctrl+Z"],
    ["Ready, or not ready", "Shift+Enter"],
  ],
  Map: [
    ["Pan, or move the cursor", "Arrows"],
    ["Zoom in and out", "+", "−"],
    ["Show the whole battle", "0"],
    ["Click at the cursor", "Enter"],
    ["Layers", "V"],
  ],
  Time: [
    ["Skip, or play again", "Space"],
    ["A turn back and on", ",", "."],
    ["Continue until something happens", "G"],
    ["Mute", "X"],
  ],
};

export function KeysDialog({ onClose }: { onClose(): void }) {
  return (
    <Dialog title="Keys" onClose={onClose}>
      <div class="keys">
        {Object.entries(KEYS).map(([group, rows]) => (
          <section key={group}>
            <h3 class="caption">{group}</h3>
            <dl class="ruled">
              {rows.map(([does, ...keys]) => (
                <div key={does}>
                  <dt>{does}</dt>
                  <dd>
                    {keys.map((key) => (
                      <kbd key={key}>{key}</kbd>
                    ))}
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
