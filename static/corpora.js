// The server takes a file of any size, but only small fields. So pasted text travels as a file.
document.getElementById("corpus-upload")?.addEventListener("formdata", ({ formData }) => {
  formData.set("text", new Blob([formData.get("text")]), "pasted");
});

for (const form of document.querySelectorAll("form[data-submit-on-change]")) {
  form.addEventListener("change", () => form.requestSubmit());
}
