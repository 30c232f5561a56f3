import { render } from "preact";
import { Access } from "./model/access.ts";
import { App } from "./ui/app.tsx";

const access = new Access();
render(<App access={access} />, document.body);
void access.enter();
