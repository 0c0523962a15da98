// What every page does: say when a request fails, and when a form is busy.

function showAlert(text, id) {
  if (id && document.getElementById(id)) return;
  const notice = Object.assign(document.createElement("p"), { className: "notice error", textContent: text });
  if (id) notice.id = id;
  document.getElementById("alerts").append(notice);
}

function failureOf(xhr) {
  if (!xhr.status) return "The server can’t be reached.";
  if (xhr.getResponseHeader("Content-Type")?.startsWith("text/plain")) return xhr.responseText;
  if (xhr.status === 403) return "Your role doesn’t allow this, or the page has expired. Reload it.";
  return `The server answered with error ${xhr.status}.`;
}

document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.elt.id !== "run-status") return;
  if (detail.successful) document.getElementById("stale")?.remove();
  else showAlert(`${failureOf(detail.xhr)} The progress shown here is out of date.`, "stale");
});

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
