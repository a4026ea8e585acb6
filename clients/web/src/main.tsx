import { render } from "preact";
import { App } from "./ui/app";
import "./style/base.css";

render(<App />, document.getElementById("app") as HTMLElement);
