// Definitions: picking an example, and moving on as soon as one entry is sent.

const forms = () => [...document.querySelectorAll(".wording")];

document.addEventListener("click", ({ target }) => {
  if (!target.matches(".example")) return;
  const field = target.form.elements.example;
  field.value = target.textContent;
  field.focus();
});
document.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const form = event.target.closest(".wording");
  if (!step || !form) return;
  event.preventDefault();
  const options = ["", ...[...form.querySelectorAll(".example")].map((example) => example.textContent)];
  const place = options.indexOf(form.elements.example.value);
  // What an editor wrote is never replaced by an arrow key.
  if (place >= 0) form.elements.example.value = options[place + step] ?? options[place];
});
document.addEventListener("input", ({ target }) => target.closest(".wording")?.querySelector("[role=status]")?.remove());
document.addEventListener("htmx:before:request", ({ target }) => forms()[forms().indexOf(target) + 1]?.elements.definition.focus());
document.querySelector(".wording [name=definition]:enabled")?.focus({ preventScroll: true });
