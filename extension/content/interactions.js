// What the user can do to a post: reveal it, cover it again, correct it, trust its author.
import { FeedveilError } from "../shared/errors.js";
import { send } from "../shared/messages.js";
import { trimOldest } from "../shared/trim.js";
import { covers } from "../shared/verdict.js";
import { Menu } from "./menu.js";
import { interceptPresses } from "./presses.js";
import { isInEditor, OUR_CONTROL } from "./text.js";

/** @import {Post} from "./post.js" */
/** @import {Command} from "./menu.js" */

const MAX_REMEMBERED = 500;
const WHOLLY_COVERED = '[data-feedveil-cover]:not([data-feedveil-cover="text"])';

export class Interactions {
  /** @type {Set<string>} By content, since a feed rebuilds a post that is scrolled back to. */
  #revealed = new Set();
  #posts;
  #painter;
  #config;
  #menu;

  /**
   * @param {import("./posts.js").Posts} posts
   * @param {import("./painter.js").Painter} painter
   * @param {() => import("../shared/messages.js").PageConfig} config
   * @param {AbortSignal} signal
   */
  constructor(posts, painter, config, signal) {
    this.#posts = posts;
    this.#painter = painter;
    this.#config = config;
    this.#menu = new Menu(
      (event) => this.#postsAt(event)[0],
      (post) => this.#commandsFor(post),
      signal,
    );
    interceptPresses((event) => {
      const post = this.#postsAt(event).find((post) => isBlurredAt(post, event));
      return post && (() => void this.reveal(post));
    }, signal);
  }

  /** @param {Post} post */
  wasRevealed(post) {
    return this.#revealed.has(post.key);
  }

  /** @param {Post} post */
  async reveal(post) {
    const { facts } = post;
    try {
      await sendOrUnlock(() => send("page.reveal"));
    } catch (error) {
      // Without a parent's lock, a background that cannot be reached is no reason to refuse.
      if (error instanceof FeedveilError || this.#config().parentMode) return;
    }
    if (post.facts !== facts) return;
    const byKeyboard = this.#painter.buttonOf(post)?.hasKeyboardFocus;
    this.#revealed.add(post.key);
    trimOldest(this.#revealed, MAX_REMEMBERED);
    this.#redraw(post);
    if (byKeyboard) this.#menu.focusOn(post);
  }

  coverAllAgain() {
    this.#revealed.clear();
    for (const post of this.#posts) if (post.revealed) this.#redraw(post);
  }

  /** @param {Post} post Its element is gone, or holds another post. */
  leave(post) {
    this.#menu.hide(post);
  }

  /** @param {Post} post */
  #coverAgain(post) {
    this.#revealed.delete(post.key);
    this.#redraw(post);
  }

  /** @param {Post} post */
  #redraw(post) {
    post.revealed = this.wasRevealed(post);
    this.#painter.draw(post);
  }

  /**
   * A covered text is inert, so its events go to the element around it.
   * @param {Event} event
   */
  #postsAt(event) {
    const [target] = event.composedPath();
    if (!(target instanceof Element) || isInEditor(target)) return [];
    // A cover's button stands just before its text.
    const control = event.composedPath().find((node) => node instanceof Element && node.matches(OUR_CONTROL));
    if (control instanceof Element) return this.#posts.around(control.nextElementSibling);
    const around = this.#posts.around(target);
    if (!(event instanceof MouseEvent)) return around;
    const inside = [...target.querySelectorAll(":scope > [data-feedveil-cover]")].flatMap((text) =>
      this.#posts.around(text),
    );
    return [...[...inside, ...around].filter((post) => isAt(post.element, event)), ...around];
  }

  /**
   * @param {Post} post
   * @returns {Command[]}
   */
  #commandsFor(post) {
    const { facts, verdict, revealed } = post;
    if (!facts || !verdict) return [];
    const { text, author } = facts;
    /** @param {"neither" | "offensive" | null} label */
    const correct = async (label) => {
      await sendOrUnlock(() => send("page.correct", { text, label }));
      if (post.revealed) this.#revealed.delete(post.key);
    };
    const isCorrected = verdict.cause === "corrected";
    const isFlagged = verdict.action !== "leave";
    return [
      covers(verdict) && !revealed && { name: "Show this post", run: () => this.reveal(post) },
      covers(verdict) && revealed && { name: "Cover again", run: () => this.#coverAgain(post) },
      isCorrected && { name: "Undo my correction", run: () => correct(null) },
      !isCorrected && isFlagged && { name: "Not offensive", run: () => correct("neither") },
      !isCorrected && !covers(verdict) && { name: "Should be hidden", run: () => correct("offensive") },
      !isCorrected &&
        isFlagged &&
        author && { name: "Trust author", run: () => sendOrUnlock(() => send("page.trust", { author })) },
    ].filter((command) => typeof command === "object");
  }
}

/**
 * The PIN is asked for in the extension's own window, never in a site's page.
 * @param {() => Promise<void>} request
 */
async function sendOrUnlock(request) {
  try {
    await request();
  } catch (error) {
    if (error instanceof FeedveilError && error.code === "locked") await send("parent.openUnlock");
    throw error;
  }
}

/**
 * @param {Element} element
 * @param {MouseEvent} event
 */
function isAt(element, { clientX, clientY }) {
  return [...element.getClientRects()].some(
    ({ left, right, top, bottom }) => clientX >= left && clientX <= right && clientY >= top && clientY <= bottom,
  );
}

/**
 * @param {Post} post
 * @param {MouseEvent} event
 */
function isBlurredAt(post, event) {
  if (!post.verdict || !post.isCovered) return false;
  const covered = [post.element, ...post.findMedia()].filter((element) => element.matches(WHOLLY_COVERED));
  return covered.some((element) => isAt(element, event));
}
