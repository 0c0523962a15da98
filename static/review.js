// The review screen. A key acts on the card on show, the next card appears at once, and requests follow in order.

const deck = document.getElementById("deck");
const onShow = () => deck.querySelector(".card:not(.answered)");
const wordsOf = (selector) => [...deck.querySelectorAll(selector)].map((card) => card.dataset.word);

let requests = Promise.resolve();
let unsent = 0;
// While the card on show is about to be replaced, a verdict would fall on a card that the editor has not seen.
let replacing = 0;

// Resolves to "" on success, and otherwise to the cause of the failure.
function request(verb, url, options) {
  return new Promise((resolve) => {
    const source = deck.parentElement.appendChild(document.createElement("span"));
    source.addEventListener("htmx:afterRequest", ({ detail }) => {
      source.remove();
      resolve(detail.successful ? "" : failureOf(detail.xhr));
    });
    htmx.ajax(verb, url, { source, ...options }).catch(() => {});
  });
}

function inTurn(work) {
  unsent += 1;
  requests = requests.then(work).finally(() => {
    unsent -= 1;
    announce();
  });
}

function announce() {
  const text = onShow()?.querySelector(".claim").innerText ?? "";
  const spoken = document.getElementById("spoken");
  if (spoken.textContent !== text) spoken.textContent = text;
}

function decide({ verdict, reason = "" }) {
  const card = onShow();
  if (!card || replacing) return;
  const senses = card.querySelector(".senses");
  if (verdict === "accept" && senses && !senses.reportValidity()) return;
  const answer = { ticket: card.dataset.ticket, verdict, reason, sense: senses?.elements.sense.value ?? "" };
  card.classList.add("answered");
  deck.scrollTop = 0;
  announce();
  inTurn(async () => {
    // A rejected word may come back at once with its next proposal. A skipped one may not.
    const answered = wordsOf(".answered").filter((word) => word !== card.dataset.word || verdict === "skip");
    const values = { ...answer, ...queue(), held: wordsOf(".card:not(.answered)"), answered };
    const failure = await request("POST", deck.dataset.decide, { target: deck, swap: "beforeend", values });
    if (!failure) return card.remove();
    showAlert(`Not saved: “${card.querySelector("h2").textContent}”. ${failure} The card is back in the deck.`);
    onShow()?.after(card);
    card.classList.remove("answered");
  });
}

function queue() {
  return { queue: deck.dataset.queue, q: deck.dataset.q, order: deck.dataset.order };
}

function replace(verb, url, options) {
  replacing += 1;
  inTurn(async () => {
    const failure = await request(verb, url, options);
    replacing -= 1;
    if (failure) showAlert(failure);
  });
}

function act(control) {
  if (control.dataset.verdict) decide(control.dataset);
  else if (control.dataset.show) {
    if (!replacing) replace("GET", control.dataset.show, { target: control.closest(".card"), swap: "outerHTML" });
  } else replace("POST", deck.dataset.undo, { target: deck, swap: "innerHTML", values: queue() });
}

function nextSense() {
  const radios = [...(onShow()?.querySelectorAll(".senses input") ?? [])];
  if (radios.length) radios[(radios.findIndex((radio) => radio.checked) + 1) % radios.length].checked = true;
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.matches("select, input:not([type=radio])")) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  // A key that is held down would decide cards unseen.
  if (event.repeat) return;
  const key = event.key.toLowerCase();
  if (key === "n") return nextSense();
  const selector = `[data-key="${CSS.escape(key)}"]`;
  const control = onShow()?.querySelector(selector) ?? document.querySelector(`.controls ${selector}`);
  if (!control) return;
  event.preventDefault();
  if (control.matches("input")) control.focus();
  else control.click();
}

if (deck) {
  document.addEventListener("keydown", onKey);
  document.addEventListener("click", (event) => {
    const control = event.target.closest("button[data-verdict], button[data-show], button[data-undo]");
    if (control) act(control);
  });
  document.querySelector("[data-submits]").addEventListener("change", (event) => event.target.form.submit());
  // Enter in the search box takes the first result.
  deck.addEventListener("htmx:afterSwap", ({ detail }) => {
    if (detail.requestConfig.triggeringEvent?.type === "submit") detail.target.querySelector(".choice")?.click();
  });
  window.addEventListener("beforeunload", (event) => {
    if (unsent) event.preventDefault();
  });
}
