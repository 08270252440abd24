// Runs in the page's own world. No observer reports a shadow root given to an element that is already in the page.
Element.prototype.attachShadow = new Proxy(Element.prototype.attachShadow, {
  apply(attachShadow, /** @type {Element} */ host, options) {
    const root = Reflect.apply(attachShadow, host, options);
    if (host.isConnected) queueMicrotask(() => host.dispatchEvent(new Event("feedveil-shadow", { composed: true })));
    return root;
  },
});
