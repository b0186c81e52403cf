// Starts the pages: finds the key, then draws whatever the address names.
import { acceptDrops } from "./console/importing/dropping.js";
import { startRouter } from "./shell/router.js";
import { resumeSession } from "./shell/session.js";
import { PAGES } from "./pages.js";

await resumeSession();
startRouter(PAGES);
acceptDrops();
