// The taxonomy's tree. A level is fetched when it is first opened, and only shown or hidden after that.

const tree = document.getElementById("tree");

tree.addEventListener("htmx:before:request", (event) => {
  if (event.target.matches(".twisty") && event.target.parentElement.querySelector("li")) event.preventDefault();
});
tree.addEventListener("htmx:finally:request", ({ target, detail }) => detail.ctx.response?.raw.ok && target.matches(".others") && target.remove());
tree.addEventListener("click", ({ target }) => {
  if (target.matches(".twisty")) target.ariaExpanded = String(target.ariaExpanded === "false");
  const name = target.closest("a[hx-get]");
  if (!name) return;
  tree.querySelector("[aria-current]")?.removeAttribute("aria-current");
  name.ariaCurrent = "true";
});
tree.addEventListener("keydown", (event) => {
  const item = event.target.closest("li");
  const twisty = item?.querySelector(":scope > .twisty");
  const names = [...tree.querySelectorAll("a[hx-get]")].filter((name) => name.checkVisibility());
  const place = names.indexOf(item?.querySelector("a"));
  const move = {
    ArrowDown: () => names[place + 1]?.focus(),
    ArrowUp: () => names[place - 1]?.focus(),
    ArrowRight: () => twisty?.ariaExpanded === "false" && twisty.click(),
    ArrowLeft: () => (twisty?.ariaExpanded === "true" ? twisty.click() : item.parentElement.closest("li")?.querySelector("a").focus()),
  }[event.key];
  if (!move || event.altKey) return;
  event.preventDefault();
  move();
});
tree.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
