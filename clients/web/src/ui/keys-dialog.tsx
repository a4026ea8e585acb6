/** Every shortcut, on one card. */

import { Dialog } from "./dialog";

const KEYS: Record<string, [does: string, ...keys: string[]][]> = {
  Orders: [
    ["Previous and next unit", "[", "]"],
    ["Add them to the chosen", "{", "}"],
    ["All units of this type", "*"],
    ["Next idle unit", "I"],
    ["Next contact", "N"],
    ["Move, fire: each button shows its letter", "M", "F"],
    ["Fire the aimed mission", "F"],
    ["A unit, or the number of rounds", "1–9"],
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
    ["Add a unit or a waypoint there", "Alt+Enter"],
    ["Layers", "V"],
    ["Markers", "!"],
    ["Chat", "/"],
  ],
  Time: [
    ["Skip, or play again", "Space"],
    ["A turn back and on", ",", "."],
    ["Continue until something happens", "G"],
    ["Mute", "X"],
  ],
  Replay: [
    ["A side's view, and the truth", "1–8", "T"],
    ["What that side missed", "M"],
    ["Previous and next contact or loss", "[", "]"],
    ["Previous and next window", "P", "N"],
    ["Speed", "S"],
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
