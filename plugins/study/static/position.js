// One position to look at: its marks are laid on the board, and its link can be copied.

import "./board.js";
import "../js/copying.js";
