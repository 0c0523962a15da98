// What opens over a card: the search for a parent, the text around a word, and three small forms.

import { answer, change, onShow, putOnTop } from "./deck.js";
import { ask, deck } from "./server.js";

const [search, text, lemma, link, note, help] = ["search", "text", "lemma", "link", "note", "help"].map((id) => document.getElementById(id));
const found = search.querySelector(".found");
const field = search.querySelector("input");
const valuesOf = (form) => Object.fromEntries(new FormData(form));
export const parsed = (query) => Object.fromEntries(new URLSearchParams(query));

let latest = 0;
let typing;

async function find(values) {
  clearTimeout(typing);
  const number = (latest += 1);
  const html = await ask("review/search/", values);
  if (number === latest) found.innerHTML = html;
}

function openSearch(value = "") {
  latest += 1;
  field.value = value;
  found.replaceChildren();
  search.showModal();
}

// A list to pick from by number, or by the arrows and Enter.
async function choose(values) {
  openSearch(values.q);
  found.focus();
  await find(values);
  found.querySelector(".choice")?.focus();
}

export async function read(path, values) {
  const body = text.querySelector(".found");
  if (!text.open) {
    body.textContent = "Looking…";
    text.showModal();
  }
  body.focus();
  body.innerHTML = await ask(path, values);
  text.scrollTop = 0;
}

function openForm(dialog, values) {
  const form = dialog.querySelector("form");
  form.reset();
  for (const [name, value] of Object.entries(values)) form.elements[name].value = value;
  dialog.showModal();
}

// Each takes the card on show, and may return a promise that keys should wait for.
export const openers = {
  search: () => openSearch(),
  senses: ({ dataset }) => (dataset.target ? choose({ q: dataset.target, exact: 1 }) : openSearch()),
  children: ({ dataset }) => choose({ under: dataset.synset }),
  lemma: ({ dataset }) => {
    openForm(lemma, { word: dataset.lemma });
    lemma.querySelector("input").select();
  },
  link: (card) => openForm(link, { target: card?.dataset.target ?? "" }),
  note: () => openForm(note, {}),
  help: () => help.showModal(),
  uses: ({ dataset }) => read("concordance/", { q: dataset.lemma }),
  paragraph: (card) => {
    const source = card.querySelector("[data-paragraph]");
    return source && read("paragraph/", { ...parsed(source.dataset.paragraph), q: card.dataset.lemma });
  },
  family: ({ dataset }) => dataset.synset && location.assign(`${deck.dataset.project}parents/?synset=${encodeURIComponent(dataset.synset)}`),
};
export const needNoCard = ["link", "help"];

// By dialog id. Each may return a promise that keys should wait for.
export const submitters = {
  async search() {
    await find({ q: field.value });
    // A slip of the finger must not add a word, so a new one has to be picked.
    const first = found.querySelector(".choice");
    if (!first || first.matches(".new")) return first?.focus();
    search.close();
    await change(parsed(first.dataset.change));
  },
  lemma(form) {
    lemma.close();
    return change(valuesOf(form));
  },
  async link(form) {
    link.close();
    const values = valuesOf(form);
    const card = onShow()?.dataset;
    // The parent that was filled in means the sense on the card.
    putOnTop(await ask("review/card/", values.target === card?.target ? { ...values, target_synset: card.synset } : values));
  },
  note(form) {
    note.close();
    const values = valuesOf(form);
    if (values.flag_for) return answer({ ...values, verdict: "skip" });
    if (!values.comment.trim()) return;
    onShow().querySelector(".why").before(Object.assign(document.createElement("p"), { className: "note", dir: "auto", textContent: values.comment }));
    answer(values);
  },
};

field.addEventListener("input", () => {
  clearTimeout(typing);
  typing = setTimeout(() => find({ q: field.value }).catch((failure) => (found.textContent = failure.message)), 120);
});
search.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const stops = [field, ...found.querySelectorAll(".choice")];
  stops[stops.indexOf(document.activeElement) + step]?.focus();
});
// In a search field the browser would use Escape to clear the text.
field.addEventListener("keydown", (event) => event.key === "Escape" && search.close());
text.addEventListener("click", (event) => {
  const anchor = event.target.closest("a");
  if (!anchor || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  read(anchor.pathname.slice(deck.dataset.project.length), parsed(anchor.search)).catch((failure) => showAlert(failure.message));
});
