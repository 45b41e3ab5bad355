import { render } from "preact";
import "./styles/index.css";
import { publishedAt } from "./shell/address";
import { App } from "./shell/app";
import { PublicApp } from "./shell/later";
import { startLinkCookie } from "./shell/link-cookie";
import { startTheme } from "./shell/theme";
import { startBack } from "./ui/back";

startTheme();
startBack();
// Another site may frame the public page, so that page never touches a link.
const published = publishedAt(location.pathname);
if (published === undefined) void startLinkCookie().then(() => render(<App />, document.body));
else render(<PublicApp campaign={published} />, document.body);
