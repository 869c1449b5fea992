// Receiving frames.

import { request } from "../request.js";
import { follow } from "../stream.js";
import { receive } from "./pacing.js";
import { patcher } from "./patches.js";
import { pageUrl } from "./requests.js";
import { table, update } from "./state.js";

const OVERDUE_MILLISECONDS = 2500;

const stream = follow({
  open(after = table.latest.version) {
    const { parts, digest: held = "" } = table.latest;
    const whole = patcher(parts);
    return { url: pageUrl("stream", { after, held }), events: { frame: (frame) => take(whole(frame)) } };
  },
  async poll(after) {
    const frame = await request(pageUrl("frame", { after: after === 0 ? 0 : table.latest.version }));
    return () => frame && take(frame);
  },
  onTrouble(text) {
    if (Boolean(text) !== (table.lost !== null)) update({ lost: text ? performance.now() : null });
  },
});

/** Start afresh from the latest version or, with 0, from a whole frame. */
export const { connect } = stream;

function take(frame) {
  if (frame.setup === table.latest.setup) return receive(frame);
  // Other rules come with other stylesheets.
  stream.hangUp();
  location.reload();
}

/** A version that a command made shows a dead stream sooner than its silence would. */
export function expectVersion(version) {
  setTimeout(() => table.latest.version < version && connect(), OVERDUE_MILLISECONDS);
}
