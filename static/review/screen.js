// The review screen's keys and buttons.

import { answer, change, onShow, undo } from "./deck.js";
import { needNoCard, openers, parsed, read, submitters } from "./dialogs.js";
import { deck } from "./server.js";

// Keys that were typed while the card that they are meant for was on its way: "P A" accepts the parent's card.
let typedAhead = null;

async function waitFor(work) {
  if (!(work instanceof Promise)) return;
  typedAhead ??= [];
  deck.ariaBusy = "true";
  let keys = [];
  try {
    await work;
    keys = typedAhead ?? [];
  } catch (failure) {
    document.querySelector("dialog[open]")?.close();
    showAlert(failure.message);
  }
  typedAhead = deck.ariaBusy = null;
  for (const key of keys) replay(key);
}

function replay(key) {
  const field = document.querySelector("dialog[open] input:focus");
  if (typedAhead) typedAhead.push(key);
  else if (key === "Escape") document.querySelector("dialog[open]")?.close();
  else if (field && key === "Enter") field.form.requestSubmit();
  else if (field) {
    field.setRangeText(key, field.selectionStart, field.selectionEnd, "end");
    field.dispatchEvent(new Event("input"));
  } else if (key === "Enter") document.querySelector("dialog[open] .choice:focus")?.click();
  else press(key);
}

// Whether the card can be accepted as it stands. If not, it shows why.
function acceptable(card) {
  if (!card.dataset.target) return openers.search();
  if (card.querySelector(".senses")?.reportValidity() === false) return false;
  const objection = card.querySelector(".entry > .objection, .option:has(:checked) .objection");
  objection?.animate({ backgroundColor: ["var(--word)", "transparent"] }, 900);
  if (objection) document.getElementById("last").textContent = `Not accepted. ${objection.textContent}`;
  return !objection;
}

function decide(card, { verdict, reason = "" }) {
  if (verdict === "accept" ? !acceptable(card) : verdict === "reject" && !card.dataset.target) return;
  answer({ verdict, reason, sense: card.querySelector(".senses")?.elements.sense.value ?? "" });
}

function act(control) {
  const { dataset } = control;
  const card = onShow();
  if ("close" in dataset) return control.closest("dialog").close();
  if (typedAhead) return;
  if ("undo" in dataset) return undo();
  if (!card && !needNoCard.includes(dataset.open)) return;
  if (dataset.verdict) return decide(card, dataset);
  if (dataset.open) return openers[dataset.open](card);
  if (dataset.paragraph) return read("paragraph/", { ...parsed(dataset.paragraph), q: card.dataset.lemma });
  control.closest("dialog")?.close();
  return change(parsed(dataset.change));
}

function nextSense() {
  const radios = [...(onShow()?.querySelectorAll(".senses input") ?? [])];
  if (radios.length) radios[(radios.findIndex((radio) => radio.checked) + 1) % radios.length].checked = true;
}

// Returns whether the key means anything here.
function press(key) {
  const selector = `[data-key="${CSS.escape(key.toLowerCase())}"]`;
  const dialog = document.querySelector("dialog[open]");
  if (!dialog && key.toLowerCase() === "n") nextSense();
  const control = dialog ? dialog.querySelector(selector) : (onShow()?.querySelector(selector) ?? document.querySelector(`.controls ${selector}`));
  control?.click();
  return Boolean(control);
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const typesHere = event.target.matches("select, input:not([type=radio])") && event.target.checkVisibility();
  // A key that is held down would decide cards unseen.
  if (event.repeat && !typesHere) return;
  if (typedAhead && (event.key.length === 1 || ["Enter", "Escape"].includes(event.key))) {
    event.preventDefault();
    typedAhead.push(event.key);
  } else if (typesHere) {
    if (event.key === "Escape") event.target.blur();
  } else if (press(event.key)) event.preventDefault();
});
document.addEventListener("click", (event) => {
  const control = event.target.closest("button:is([data-verdict], [data-undo], [data-open], [data-change], [data-paragraph], [data-close])");
  if (control) waitFor(act(control));
});
document.addEventListener("submit", (event) => {
  const dialog = event.target.closest("dialog");
  if (dialog || event.target.matches(".senses")) event.preventDefault();
  if (dialog) waitFor(submitters[dialog.id](event.target));
});
document.querySelector("[data-submits]").addEventListener("change", (event) => event.target.form.submit());
