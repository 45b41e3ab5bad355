import { render } from "preact";
import "./styles/index.css";
import { App } from "./shell/app";
import { startTheme } from "./shell/theme";

startTheme();
render(<App />, document.body);
