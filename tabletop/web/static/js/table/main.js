// The table's page. Each module follows the state, and hears of a change in this order.

import { update } from "./state.js";
import "./taps.js";
import "./parts.js";
import "./picking.js";
import "./reasons.js";
import "./bars.js";
import "./auto.js";
import "./marks.js";
import "./board-keys.js";
import "./dragging.js";
import "./sliding.js";
import "./clocks.js";
import "./moves.js";
import "./replay.js";
import "./advice.js";
import "./hints.js";
import "./announcing.js";
import "./commands.js";
import "./cover.js";
import "./chat.js";
import "./links.js";
import { connect } from "./connection.js";
import { resumeSending } from "./sending.js";

update({});
connect();
resumeSending();
