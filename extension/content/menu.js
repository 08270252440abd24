// One small button that follows the pointer or the keyboard from post to post, and opens that post's commands.
import { messageOf } from "../shared/errors.js";
import { icon } from "../shared/icons.js";
import { button, createHost, matchTheme, part } from "./controls.js";
import { mark } from "./marks.js";
import { isOnControl } from "./presses.js";

/** @import {Post} from "./post.js" */
/** @typedef {{name: string, run: () => Promise<void> | void}} Command */

const TOGGLE_SIZE = 24;
const LIST_HEIGHT = 170;
// Time to cross the gap between a post and the button.
const LINGER_MS = 400;

export class Menu {
  /** @type {Post | undefined} */
  #post;
  #leaving = 0;
  #toggle = button("toggle", () => this.#setOpen(!this.#isOpen), icon("eyeOff"));
  #list = part("list");
  #panel = part("panel", this.#toggle, this.#list);
  #host = createHost("menu", this.#panel);
  #commandsFor;

  /**
   * @param {(event: Event) => Post | undefined} postAt
   * @param {(post: Post) => Command[]} commandsFor
   * @param {AbortSignal} signal
   */
  constructor(postAt, commandsFor, signal) {
    this.#commandsFor = commandsFor;
    this.#toggle.ariaLabel = this.#toggle.title = "Feedveil options for this post";
    // The top layer escapes the site's clipping and stacking.
    this.#panel.popover = "manual";

    const options = { capture: true, passive: true, signal };
    addEventListener("pointermove", (event) => this.#follow(event, postAt), options);
    addEventListener("focusin", (event) => this.#followFocus(event, postAt), options);
    addEventListener("pointerdown", (event) => isOnControl(event) || this.#setOpen(false), options);
    addEventListener("keydown", (event) => event.key === "Escape" && this.#escape(), options);
    for (const type of ["scroll", "resize"]) {
      addEventListener(type, () => (this.#isBesideText ? this.#place() : this.hide()), options);
    }
    signal.addEventListener("abort", () => this.hide());
  }

  get #isOpen() {
    return this.#toggle.ariaExpanded === "true";
  }

  get #isBesideText() {
    return this.#host.previousSibling === this.#post?.element;
  }

  get #hasKeyboardFocus() {
    return this.#panel.matches(":has(:focus-visible)");
  }

  /** @param {Post} post */
  focusOn(post) {
    this.#show(post, true);
    this.#toggle.focus({ preventScroll: true });
  }

  /** @param {Post} [post] Hide only if the menu is this post's. */
  hide(post = this.#post) {
    if (post !== this.#post) return;
    this.#post = undefined;
    this.#setOpen(false);
    this.#host.remove();
  }

  /**
   * @param {Event} event
   * @param {(event: Event) => Post | undefined} postAt
   */
  #follow(event, postAt) {
    if (this.#isOpen || this.#hasKeyboardFocus) return;
    const post = event.composedPath().includes(this.#host) ? this.#post : postAt(event);
    if (post) this.#show(post, false);
    else this.#leaving ||= setTimeout(() => this.hide(), LINGER_MS);
  }

  /**
   * @param {Event} event
   * @param {(event: Event) => Post | undefined} postAt
   */
  #followFocus(event, postAt) {
    const path = event.composedPath();
    if (path.includes(this.#host) || !(path[0] instanceof Element) || !path[0].matches(":focus-visible")) return;
    const post = postAt(event);
    if (post) this.#show(post, true);
    else this.hide();
  }

  /**
   * @param {Post} post
   * @param {boolean} besideText Where Tab reaches it. For the pointer it stays outside the site's own elements.
   */
  #show(post, besideText) {
    clearTimeout(this.#leaving);
    this.#leaving = 0;
    if (post === this.#post && this.#host.isConnected && (this.#isBesideText || !besideText)) return;
    this.hide();
    if (!post.verdict) return;
    this.#post = post;
    matchTheme(this.#host, post.element);
    mark(this.#host, "slot", post.element.slot || undefined);
    if (besideText) post.element.after(this.#host);
    else document.documentElement.append(this.#host);
    this.#place();
    this.#panel.showPopover();
  }

  #place() {
    if (!this.#post) return;
    const { top, right } = this.#post.element.getBoundingClientRect();
    const left = Math.min(right + 2, document.documentElement.clientWidth - TOGGLE_SIZE - 2);
    this.#panel.style.translate = `${left}px ${top - 2}px`;
    this.#panel.classList.toggle("upward", top > innerHeight - LIST_HEIGHT && top > LIST_HEIGHT);
    this.#panel.classList.toggle("rightward", left < innerWidth / 3);
  }

  /** @param {boolean} open */
  #setOpen(open) {
    this.#toggle.ariaExpanded = String(open);
    const commands = open && this.#post ? this.#commandsFor(this.#post) : [];
    this.#list.replaceChildren(...commands.map((command) => button("item", () => this.#run(command), command.name)));
  }

  /** A button that the pointer brought up would count as the keyboard's after a key press, and stop following. */
  #escape() {
    if (this.#isBesideText) this.#close();
    else this.hide();
  }

  #close() {
    if (this.#hasKeyboardFocus) this.#toggle.focus({ preventScroll: true });
    this.#setOpen(false);
  }

  /** @param {Command} command */
  async #run(command) {
    try {
      await command.run();
      this.#close();
    } catch (error) {
      const problem = part("problem", messageOf(error));
      problem.role = "alert";
      this.#close();
      this.#toggle.ariaExpanded = "true";
      this.#list.replaceChildren(problem);
    }
  }
}
