import { render } from "preact";
import { App } from "./ui/app";
import "./style/base.css";

declare global {
  var trustedTypes: { createPolicy(name: string, rules: object): void } | undefined;
}

// The server's policy lets no string become markup. Konva empties its container with an empty one.
globalThis.trustedTypes?.createPolicy("default", {
  createHTML: (markup: string) => (markup === "" ? markup : null),
});

render(<App />, document.getElementById("app") as HTMLElement);
