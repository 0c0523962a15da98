// Review by parent: ticking proposals from the keyboard.

const boxes = [...document.querySelectorAll("#family input[type=checkbox]:enabled")];

function count() {
  const output = document.querySelector("#family output");
  if (output) output.textContent = `${boxes.filter((box) => box.checked).length} ticked`;
}

document.addEventListener("change", count);
document.addEventListener("click", ({ target }) => {
  const wanted = target.closest("[data-tick]")?.dataset.tick;
  if (!wanted) return;
  for (const box of boxes) box.checked = box.matches(wanted);
  count();
});
document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step && boxes.length) {
    event.preventDefault();
    boxes[Math.max(0, boxes.indexOf(document.activeElement) + step)]?.focus();
  } else if (!event.repeat) document.querySelector(`[data-key="${CSS.escape(event.key.toLowerCase())}"]`)?.click();
});
