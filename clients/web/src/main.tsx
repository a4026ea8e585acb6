import { render } from "preact";
import { App } from "./ui/app";
import "./style/base.css";
import "./style/battle.css";
import "./style/panels.css";

render(<App />, document.getElementById("app") as HTMLElement);
