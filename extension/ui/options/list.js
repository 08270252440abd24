// A list of entries that may be long: it is searchable, drawn a part at a time, and keeps the keyboard's place.
import { button } from "../controls.js";
import { el, setText } from "../dom.js";

const PAGE_SIZE = 25;

/**
 * @param {string} name What is removed, for screen readers.
 * @param {() => unknown} remove
 */
export function removeButton(name, remove) {
  return button("", remove, { icon: "close", className: "quiet", ariaLabel: `Remove ${name}` });
}

/**
 * @template T
 * @param {{name: string, textOf: (entry: T) => string, draw: (entry: T) => (Node | false)[]}} options
 */
export function entryList({ name, textOf, draw }) {
  /** @type {T[]} */
  let entries = [];
  let limit = PAGE_SIZE;
  const search = el("input", { type: "search", ariaLabel: `Search ${name}`, placeholder: "Search", oninput: redraw });
  const list = el("ul", { className: "entries", ariaLabel: name, tabIndex: -1 });
  const note = el("p", { className: "hint" });
  const more = el("button", { type: "button", className: "quiet", onclick: showMore }, "Show more");
  let emptyNote = "";

  function showMore() {
    limit += 4 * PAGE_SIZE;
    redraw();
  }

  function redraw() {
    const query = search.value.toLowerCase();
    const found = entries.filter((entry) => textOf(entry).toLowerCase().includes(query));
    const focused = list.contains(document.activeElement) ? document.activeElement : null;
    const open = new Set([...list.querySelectorAll("details[open] > summary")].map(({ ariaLabel }) => ariaLabel));

    list.replaceChildren(...found.slice(0, limit).map((entry) => el("li", {}, ...draw(entry))));
    search.hidden = entries.length <= PAGE_SIZE && !query;
    more.hidden = found.length <= limit;
    note.hidden = found.length > 0;
    setText(note, entries.length > 0 ? "Nothing matches." : emptyNote);

    const named = /** @type {HTMLElement[]} */ ([...list.querySelectorAll("[aria-label]")]);
    for (const summary of named.filter(({ ariaLabel }) => open.has(ariaLabel))) {
      summary.parentElement?.setAttribute("open", "");
    }
    if (focused) (named.find(({ ariaLabel }) => ariaLabel === focused.ariaLabel) ?? list).focus();
  }

  return {
    element: el("div", { className: "stack" }, search, list, note, more),
    /**
     * @param {T[]} current
     * @param {boolean} [concealed] These lists can hold the very words that a parent is hiding.
     */
    show(current, concealed = false) {
      entries = concealed ? [] : current;
      emptyNote = concealed ? "Hidden while parent mode is locked." : `No ${name} yet.`;
      redraw();
    },
  };
}
