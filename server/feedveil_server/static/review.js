// Number keys label the post.
addEventListener("keydown", (event) => {
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
  [...document.querySelectorAll("button")].find((button) => button.ariaKeyShortcuts === event.key)?.click();
});
