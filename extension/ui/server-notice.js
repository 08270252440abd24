import { el, setText } from "./dom.js";
import { watchServer } from "./state.js";

/** How to start the server, for when it does not answer. */
export function serverAdvice() {
  const [make, serve, install] = ["make run", "feedveil serve", "feedveil service install"].map((text) =>
    el("code", {}, text),
  );
  return el(
    "p",
    { className: "hint" },
    "Start it with ",
    make,
    " or ",
    serve,
    ", or at every login with ",
    install,
    ".",
  );
}

/** Says whether the server answers, and keeps looking for it. */
export function serverNotice() {
  const message = el("p", {}, "Looking for the Feedveil server…");
  const advice = serverAdvice();
  const notice = el("div", { className: "notice", role: "status" }, message, advice);
  advice.hidden = true;
  watchServer(({ up, problem, address, model }) => {
    setText(message, problem ?? `Connected to the Feedveil server at ${address} (model: ${model?.name}).`);
    notice.className = `notice ${problem ? "error" : "ok"}`;
    advice.hidden = up;
  });
  return notice;
}
