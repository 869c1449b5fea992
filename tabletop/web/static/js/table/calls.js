// Saying that this table is waiting for the viewer.

import { chime, markIcon } from "../alerts.js";
import { onChange, table } from "./state.js";

onChange((before) => {
  markIcon("table", table.latest.calls);
  if (table.live.calls && !before.live.calls) chime();
});
