import { render } from "preact";
import "./styles/index.css";
import { App } from "./shell/app";
import { startTheme } from "./shell/theme";
import { startBack } from "./ui/back";

startTheme();
startBack();
render(<App />, document.body);
