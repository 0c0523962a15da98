// What every page does: say when a request fails, and when a form is busy.

function showAlert(text, id) {
  if (id && document.getElementById(id)) return;
  const notice = Object.assign(document.createElement("p"), { className: "notice error", textContent: text });
  if (id) notice.id = id;
  document.getElementById("alerts").append(notice);
  return notice;
}

function failureOf(status, type, text) {
  if (!status) return "The server can’t be reached.";
  if (type?.startsWith("text/plain")) return text;
  if (status === 403) return "Your role doesn’t allow this, or your sign-in has expired.";
  if (status === 404) return "That is no longer there, or you are no longer a member of the project.";
  return `The server answered with error ${status}.`;
}

document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  if (ctx.response.raw.ok && ctx.sourceElement.id === "run-status") document.getElementById("stale")?.remove();
});
// htmx would show an error page in place of the part that was asked for, and take its title and address.
document.addEventListener("htmx:before:swap", (event) => event.detail.ctx.response.raw.ok || event.preventDefault());
for (const name of ["htmx:error", "htmx:response:error"]) {
  document.addEventListener(name, ({ detail: { ctx } }) => {
    const cause = name === "htmx:error" ? failureOf(0) : failureOf(ctx.response.status, ctx.response.headers.get("Content-Type"), ctx.text);
    if (ctx?.sourceElement.id === "run-status") showAlert(`${cause} The progress shown here is out of date.`, "stale");
    else if (ctx?.request.method === "POST") showAlert(`Not saved. ${cause}`);
    else showAlert(cause, "unloaded");
  });
}

// An alert stays until it is dismissed, so that a failure can't pass unseen.
new MutationObserver(() => {
  for (const notice of document.querySelectorAll("#alerts .notice:not(:has(.dismiss))")) {
    const dismiss = Object.assign(document.createElement("button"), { className: "link dismiss", textContent: "Dismiss" });
    dismiss.addEventListener("click", () => notice.remove());
    notice.append(dismiss);
  }
}).observe(document.getElementById("alerts"), { childList: true });

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) event.preventDefault();
  else if (form.dataset.busy) {
    if (form.querySelector(".busy")) return event.preventDefault();
    form.append(Object.assign(document.createElement("p"), { className: "hint busy", role: "status", textContent: form.dataset.busy }));
  }
});
window.addEventListener("pageshow", () => document.querySelector(".busy")?.remove());

document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) if (!menu.contains(target)) menu.open = false;
});
document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") document.querySelector(".menu[open]")?.removeAttribute("open");
});
document.querySelector("[data-selects]")?.select();

// The review screen keeps unsent answers under names that go on with the project's address. Only it can send them.
const UNSENT = `genus unsent ${document.body.dataset.user} `;
setTimeout(() => {
  const names = Object.keys(localStorage).filter((name) => name.startsWith(UNSENT));
  for (const project of new Set(names.map((name) => name.slice(UNSENT.length).split(" ")[0]))) {
    if (document.getElementById("deck")?.dataset.project === project) continue;
    const link = Object.assign(document.createElement("a"), { href: `${project}review/`, textContent: "Open the review screen to save them." });
    showAlert("Some of your answers are not saved yet. ").append(link);
  }
}, 500);
