// Answers on their way to the server. Each stays in the browser's storage until the server has taken or refused it,
// so a lost connection, a lost login or a closed tab loses none. The server stores an answer once, however often it comes.

import { deck } from "./server.js";

const prefix = `${UNSENT}${deck.dataset.project} `;
const stored = Object.keys(localStorage).filter((name) => name.startsWith(prefix)).sort();

// In order. Each is {name, word, label, answer}, and has its `card` unless an earlier visit left it.
export const outbox = stored.map((name) => ({ name, ...JSON.parse(localStorage.getItem(name)) }));

let made = 0;

export function add({ card, ...entry }) {
  made += 1;
  const name = `${prefix}${Date.now()} ${String(made).padStart(6, "0")} ${entry.word}`;
  outbox.push({ name, card, ...entry });
  try {
    localStorage.setItem(name, JSON.stringify(entry));
  } catch {
    showAlert("This browser’s storage is full, so an answer is safe only once it shows as saved.", "storage");
  }
}

export function remove(entry) {
  outbox.splice(outbox.indexOf(entry), 1);
  localStorage.removeItem(entry.name);
}
