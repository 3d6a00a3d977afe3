// The server knows no time zone; the browser does.

import { all, hear } from "./dom.js";

hear("painted", () => {
  const style = { dateStyle: "medium", timeStyle: "short" };
  for (const time of all("time")) time.textContent = new Date(time.dateTime).toLocaleString([], style);
});
