// What every page inside a campaign needs. The modules talk through events on the document:
//   retinue:collect  an action is being put together; listeners add to detail.values
//                    (with detail.weighing, only to ask its odds)
//   retinue:sent     an action has joined the outbox
//   retinue:returned an attempt to send one is over; detail.settled if it was done and the page stays
//   retinue:answered the notice holds the result of this tab's action, entry detail.revision
//   retinue:done     the server accepted detail.origin's action
//   retinue:painted  the page was loaded or refreshed

import "./actions.js";
import "./ahead.js";
import "./archive.js";
import "./cursor.js";
import "./drafts.js";
import "./fields.js";
import "./forecast.js";
import "./keys.js";
import "./legend.js";
import "./news.js";
import "./odds.js";
import "./order.js";
import "./overrule.js";
import "./panels.js";
import "./pasting.js";
import "./selection.js";
import "./suggestions.js";
import "./targets.js";
import "./tips.js";
import "./tray.js";
import { start } from "./live.js";
import { resume } from "./outbox.js";

start();
resume();
