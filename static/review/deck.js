// The deck of cards. An answer shows the next card at once, and requests follow one at a time, in order.

import { add, outbox, remove } from "./outbox.js";
import { ask, deck } from "./server.js";

const RETRY_MS = 2000;
const RENEW_MS = 15_000;
// After this long without a key or a click, the screen stops renewing its holds, and its cards return to the queue.
const IDLE_MS = 10 * 60_000;
const MOST_PASSED = 150;
const banner = document.getElementById("unsent");

export const onShow = () => deck.querySelector(".card:not(.answered)");
const inHand = () => [...deck.querySelectorAll(".card:not(.answered)")];
const part = (id) => document.getElementById(id);

let passed = [];
let turn = Promise.resolve();
let lastActive = Date.now();
let retry;

function inTurn(work) {
  const result = turn.then(work);
  turn = result.catch(() => {}).then(announce);
  return result;
}

function announce() {
  const text = onShow()?.querySelector(".claim").innerText ?? "";
  if (part("spoken").textContent !== text) part("spoken").textContent = text;
}

function cardsIn(html) {
  return [...Object.assign(document.createElement("template"), { innerHTML: html }).content.children];
}

function hand(sending) {
  const { queue, q, order, branch } = deck.dataset;
  const unsent = outbox.filter((entry) => entry !== sending).map((entry) => entry.word);
  return { queue, q, order, branch, held: inHand().map((card) => card.dataset.word), passed: [...passed, ...unsent].slice(-MOST_PASSED) };
}

function takeIn(dealt) {
  for (const id of ["queues", "last", "learning"]) if (id in dealt && part(id).innerHTML !== dealt[id]) part(id).innerHTML = dealt[id];
  // The card on show never changes under the editor's fingers.
  discard(dealt.lost, inHand().slice(1));
  const present = new Set([...inHand().map((card) => card.dataset.word), ...outbox.map((entry) => entry.word)]);
  deck.append(...cardsIn(dealt.cards).filter((card) => !present.has(card.dataset.word)));
}

function discard(words, cards = inHand()) {
  for (const card of cards) if (words.includes(card.dataset.word)) card.remove();
}

// A word has one card, and none once it is answered.
function comeNext(...dealt) {
  const taken = [onShow()?.dataset.word, ...outbox.filter((entry) => entry.answer.verdict).map((entry) => entry.word)];
  const cards = dealt.filter((card) => !taken.includes(card.dataset.word));
  discard(cards.map((card) => card.dataset.word));
  if (onShow()) onShow().after(...cards);
  else deck.append(...cards);
}

function showTrouble(failure) {
  banner.hidden = !failure;
  if (!failure) return;
  const count = outbox.length;
  const kept = count ? ` ${count === 1 ? "1 answer is" : `${count} answers are`} not saved yet, but kept in this browser, and will be sent as soon as possible.` : "";
  const text = `${failure.status === 401 ? "You are signed out." : failure.message}${kept}`;
  if (banner.firstChild.textContent !== text) banner.firstChild.textContent = text;
  banner.querySelector("a").hidden = ![401, 403].includes(failure.status);
  banner.querySelector("button").hidden = !count || ![403, 404, 500].includes(failure.status);
}

async function sendAll() {
  clearTimeout(retry);
  while (outbox.length) {
    const entry = outbox[0];
    try {
      const dealt = await ask("review/decide/", { ...entry.answer, ...hand(entry) }, "POST");
      remove(entry);
      if (dealt.problem) showAlert(`Not saved: “${entry.label}”. ${dealt.problem}${dealt.back ? " Its card comes next." : ""}`);
      comeNext(...cardsIn(dealt.back));
      takeIn(dealt);
    } catch (failure) {
      if (![400, 409].includes(failure.status)) {
        retry = setTimeout(() => inTurn(sendAll), RETRY_MS);
        return showTrouble(failure);
      }
      remove(entry);
      showAlert(`Not saved: “${entry.label}”. ${failure.message}`);
    }
    entry.card?.remove();
    showTrouble(null);
  }
}

async function topUp() {
  if (outbox.length) return;
  try {
    takeIn(await ask("review/deal/", hand()));
    showTrouble(null);
  } catch (failure) {
    showTrouble(failure);
  }
}

// Answer the card on show. With no verdict it is only a comment, and the card stays.
export function answer(values) {
  const card = onShow();
  const { word, ticket } = card.dataset;
  const label = card.querySelector("h2").textContent;
  if (values.verdict) {
    card.classList.add("answered");
    if (values.verdict === "accept") discard(card.dataset.brings?.split("\t") ?? []);
    deck.scrollTop = 0;
    if (values.verdict === "skip") passed = [...passed.slice(-MOST_PASSED), word];
    announce();
  }
  if (!deck.dataset.edits) return inTurn(() => topUp().then(() => card.remove()));
  add({ word, label, card: values.verdict && card, answer: { ...values, ticket, editor: document.body.dataset.user } });
  inTurn(sendAll);
}

export function undo() {
  return inTurn(async () => {
    if (outbox.length) throw new Error("Nothing can be undone until your answers are saved.");
    const dealt = await ask("review/undo/", hand(), "POST");
    putOnTop(dealt.back);
    takeIn(dealt);
  });
}

export function putOnTop(html) {
  for (const card of cardsIn(html)) {
    discard([card.dataset.word]);
    passed = passed.filter((word) => word !== card.dataset.word);
    deck.prepend(card);
  }
  deck.scrollTop = 0;
  announce();
}

// Show the card with another word, relation or target.
export async function change(values) {
  const card = onShow();
  card.replaceWith(...cardsIn(await ask("review/card/", { ticket: card.dataset.ticket, ...values })));
  announce();
}

for (const name of ["keydown", "pointerdown", "focus"]) {
  window.addEventListener(name, () => {
    if (Date.now() - lastActive > IDLE_MS) inTurn(topUp);
    lastActive = Date.now();
  });
}
setInterval(() => Date.now() - lastActive < IDLE_MS && inTurn(topUp), RENEW_MS);
window.addEventListener("online", () => inTurn(outbox.length ? sendAll : topUp));
banner.querySelector("button").addEventListener("click", () => {
  const [entry] = outbox;
  if (!entry || !confirm(`Discard your answer to “${entry.label}”?`)) return;
  inTurn(() => {
    if (outbox[0] === entry) remove(entry);
    entry.card?.remove();
    showTrouble(null);
    return sendAll();
  });
});

for (const card of inHand()) if (outbox.some((entry) => entry.answer.verdict && entry.word === card.dataset.word)) card.remove();
inTurn(sendAll);
