// The server takes a file of any size, but only small fields. So pasted text travels as a file.
document.getElementById("corpus-upload")?.addEventListener("formdata", ({ formData }) => {
  formData.set("text", new Blob([formData.get("text")]), "pasted");
});

for (const form of document.querySelectorAll("form[data-submit-on-change]")) {
  form.addEventListener("change", () => form.requestSubmit());
}

// The page reloads when a run ends. That would lose pasted text, and cut off an upload, so it waits for them.
document.addEventListener("htmx:after:request", (event) => {
  const form = document.getElementById("corpus-upload");
  if (event.detail.ctx.hx.refresh && (form?.files.value || form?.text.value)) event.preventDefault();
});
