// The labelled file that `feedveil train` reads.

// A spreadsheet would run such a cell as a formula. An apostrophe stops that, and Feedveil's reader takes it off.
const FORMULA = /^['\s]*[=+\-@＝＋－＠]|^'*[\t\r\n]/;
// Without this mark, Excel reads UTF-8 as another encoding.
const BYTE_ORDER_MARK = "\uFEFF";

/** @param {{text: string, label: string}[]} rows */
export function labelledCsv(rows) {
  const lines = rows.map(
    ({ text, label }) => `"${FORMULA.test(text) ? "'" : ""}${text.replaceAll('"', '""')}",${label}`,
  );
  return `${BYTE_ORDER_MARK}${["text,label", ...lines].join("\r\n")}\r\n`;
}
