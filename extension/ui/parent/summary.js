import { sumCounts } from "../../shared/counts.js";
import { send } from "../../shared/messages.js";
import { OTHER_SITES, WEEKS_KEPT } from "../../shared/parent.js";
import { siteName } from "../../shared/sites.js";
import { button } from "../controls.js";
import { byId, el, setText } from "../dom.js";
import { start } from "../state.js";
import { SERIES, weekChart } from "./chart.js";
import { gapList } from "./gaps.js";
import { watchParent } from "./status.js";

/** @import {Counts} from "../../shared/counts.js" */
/** @import {Day} from "../../shared/parent.js" */

const dates = new Intl.DateTimeFormat([], { day: "numeric", month: "long" });

let weeksAgo = 0;
const earlier = button("Earlier", () => weeksAgo++);
const later = button("Later", () => weeksAgo--);
byId("weeks").append(earlier, later);

watchParent(async ({ active }) => {
  byId("off").hidden = active;
  earlier.disabled = weeksAgo >= WEEKS_KEPT - 1;
  later.disabled = weeksAgo <= 0;
  const { days, gaps, wrongPins } = await send("parent.summary", { weeksAgo });
  const daily = days.map(({ start, sites }) => ({ start, counts: sumCounts(Object.values(sites)) }));
  const total = sumCounts(daily.map(({ counts }) => counts));
  setText(byId("dates"), dates.formatRange(days[0]?.start ?? 0, days.at(-1)?.start ?? 0));
  byId("totals").replaceChildren(
    figure("Posts seen", seen(total)),
    figure("Flagged as hate", total.hate),
    figure("Flagged as offensive", total.offensive),
    figure("Wrong PINs", wrongPins),
  );
  byId("chart").replaceChildren(...weekChart(daily));
  byId("sites").replaceChildren(siteTable(days));
  byId("gaps").replaceChildren(...gapList(gaps));
});
void start();

/** @param {Counts} counts */
function seen({ hate, offensive, neither, unchecked }) {
  return hate + offensive + neither + unchecked;
}

/**
 * @param {string} name
 * @param {number} value
 */
function figure(name, value) {
  return el("div", { className: "card" }, el("dt", { className: "hint" }, name), el("dd", {}, value.toLocaleString()));
}

/** @param {Day[]} days */
function siteTable(days) {
  const bySite = Map.groupBy(
    days.flatMap(({ sites }) => Object.entries(sites)),
    ([site]) => site,
  );
  if (bySite.size === 0) return el("p", { className: "hint" }, "No posts were seen in these days.");
  const rows = [...bySite]
    .map(([site, entries]) => ({ site, counts: sumCounts(entries.map(([, counts]) => counts)) }))
    .sort((first, second) => seen(second.counts) - seen(first.counts))
    .map(({ site, counts }) =>
      el(
        "tr",
        {},
        el("th", { scope: "row" }, site === OTHER_SITES ? "Other sites" : siteName(site)),
        ...[seen(counts), ...SERIES.map(([label]) => counts[label])].map((count) =>
          el("td", {}, count.toLocaleString()),
        ),
      ),
    );
  const headings = ["Site", "Posts seen", ...SERIES.map(([, name]) => name)].map((name) =>
    el("th", { scope: "col" }, name),
  );
  return el("table", {}, el("thead", {}, el("tr", {}, ...headings)), el("tbody", {}, ...rows));
}
