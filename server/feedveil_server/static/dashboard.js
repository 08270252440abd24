// The threshold sliders and the posts table. A served page fetches its rows; a report file holds them in templates.

/** @typedef {{hate: number, offensive: number}} Steps Thresholds, or the highest ones that flag a post, in hundredths. */

const TYPING_PAUSE_MS = 200;

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 */
function find(selector, type) {
  const element = document.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`The page has no ${selector}.`);
  return element;
}

const form = find("#filter", HTMLFormElement);
const sliders = { hate: find("#hate", HTMLInputElement), offensive: find("#offensive", HTMLInputElement) };
const reset = find("#reset", HTMLButtonElement);
const more = find("#more", HTMLButtonElement);
const table = find("#rows", HTMLTableSectionElement);
const noRows = find("#no-rows", HTMLElement);
const pageRows = Number(table.dataset.page);
const audits = [...document.querySelectorAll("template")].map((template) => ({
  /** @type {[hate: number, offensive: number, posts: number][]} */
  grid: JSON.parse(template.dataset.grid ?? "[]"),
  address: template.dataset.rows,
  rows: [...template.content.querySelectorAll("tr")],
}));

/** @type {Steps | undefined} Until a slider moves, posts keep the labels that they were recorded with. */
let thresholds;
let loading = new AbortController();
let typing = 0;

/**
 * @param {Steps} post
 * @param {Steps} at
 */
function labelOf(post, at) {
  if (post.hate >= at.hate) return "hate";
  return post.offensive >= at.offensive ? "offensive" : "neither";
}

function drawThresholds() {
  reset.hidden = !thresholds;
  for (const [name, slider] of Object.entries(sliders)) {
    const value = (slider.valueAsNumber / 100).toFixed(2);
    find(`#${name}-value`, HTMLOutputElement).value = slider.ariaValueText = value;
    for (const line of document.querySelectorAll(`[data-line="${name}"]`)) {
      for (const end of ["x1", "x2"]) line.setAttribute(end, `${slider.value}%`);
    }
    audits.forEach(({ grid }, index) => {
      const line = find(`[data-flags="${name}"][data-audit="${index}"]`, HTMLElement);
      let scored = 0;
      let flagged = thresholds ? 0 : Number(line.dataset.recorded);
      for (const [hate, offensive, posts] of grid) {
        scored += posts;
        if (thresholds && labelOf({ hate, offensive }, thresholds) === name) flagged += posts;
      }
      const share = (flagged / (scored || 1)).toLocaleString("en", { style: "percent", maximumSignificantDigits: 3 });
      const count = `${flagged.toLocaleString("en")} of ${scored.toLocaleString("en")}`;
      line.firstElementChild?.replaceChildren(`${count} (${share}) flagged as ${name}`);
    });
  }
}

/**
 * @param {string} address
 * @param {Record<string, string | number>} wanted
 * @param {AbortSignal} signal
 */
async function fetchRows(address, wanted, signal) {
  const url = new URL(address, location.href);
  for (const [name, value] of Object.entries({ ...wanted, ...thresholds })) url.searchParams.set(name, String(value));
  const response = await fetch(url, { signal });
  if (response.status === 401) throw new Error("You are signed out. Reload the page.");
  if (!response.ok) throw new Error((await response.json()).error.message);
  const page = new DOMParser().parseFromString(`<table>${await response.text()}</table>`, "text/html");
  return [...page.querySelectorAll("tr")];
}

/**
 * @param {HTMLTableRowElement[]} rows
 * @param {{show: string, search: string, offset: number}} wanted
 */
function filterRows(rows, { show, search, offset }) {
  const words = search.toLowerCase().split(/\s+/);
  const matching = rows.filter((row) => {
    const { hate, offensive, other, label: recorded = "" } = row.dataset;
    const label =
      thresholds && hate ? labelOf({ hate: Number(hate), offensive: Number(offensive) }, thresholds) : recorded;
    Object.assign(row.querySelector(".chip") ?? {}, { className: `chip ${label}`, textContent: label });
    const groups = {
      all: true,
      flagged: label === "hate" || label === "offensive",
      unscored: !hate,
      differing: Boolean(other) && other !== recorded,
      [label]: true,
    };
    const text = [...row.querySelectorAll("[data-searched]")].map((part) => part.textContent).join(" ");
    return groups[show] && words.every((word) => text.toLowerCase().includes(word));
  });
  return matching.slice(offset, offset + pageRows + 1);
}

/** @param {number} offset How many of the rows on show to keep. */
async function drawRows(offset = 0) {
  loading.abort();
  const { signal } = (loading = new AbortController());
  const fields = new FormData(form);
  const audit = audits[Number(fields.get("audit"))];
  const wanted = { show: String(fields.get("show")), search: String(fields.get("search")), offset };
  /** @type {HTMLTableRowElement[]} */
  let rows = [];
  let message = "No posts match.";
  table.ariaBusy = "true";
  try {
    rows = audit?.address ? await fetchRows(audit.address, wanted, signal) : filterRows(audit?.rows ?? [], wanted);
    if (offset) table.append(...rows.slice(0, pageRows));
    else table.replaceChildren(...rows.slice(0, pageRows));
  } catch (error) {
    if (signal.aborted) return;
    table.replaceChildren();
    message = error instanceof Error && !(error instanceof TypeError) ? error.message : "The server is not answering.";
  }
  table.ariaBusy = "false";
  noRows.textContent = message;
  noRows.hidden = table.rows.length > 0;
  more.hidden = rows.length <= pageRows;
  if (audit?.address) await addDrivingWords(rows, audit.address, wanted, signal).catch(() => {});
}

/**
 * A scan may have left them out. Finding them is slow, so the rows are drawn first, and stay if it fails.
 * @param {HTMLTableRowElement[]} rows
 * @param {string} address
 * @param {Record<string, string | number>} wanted
 * @param {AbortSignal} signal
 */
async function addDrivingWords(rows, address, wanted, signal) {
  if (!rows.some((row) => "lacksWords" in row.dataset)) return;
  const explained = await fetchRows(address, { ...wanted, explain: 1 }, signal);
  explained.forEach((row, index) => rows[index]?.replaceWith(row));
}

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", ({ target }) => {
  if (target === sliders.hate || target === sliders.offensive) {
    thresholds = { hate: sliders.hate.valueAsNumber, offensive: sliders.offensive.valueAsNumber };
    drawThresholds();
  }
  more.hidden = true;
  clearTimeout(typing);
  typing = setTimeout(drawRows, target instanceof HTMLSelectElement ? 0 : TYPING_PAUSE_MS);
});
reset.addEventListener("click", () => {
  thresholds = undefined;
  for (const slider of Object.values(sliders)) slider.value = slider.defaultValue;
  drawThresholds();
  void drawRows();
});
more.addEventListener("click", () => drawRows(table.rows.length));

drawThresholds();
void drawRows();
