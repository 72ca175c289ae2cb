// Keeps each tap on a board until the server has it. The last tap on a board is the one that counts.

const RETRY_AFTER = 5000;
// The result that was tapped, by the id of its row.
const unsent = new Map();

const buttonFor = (id) => document.querySelector(`#${id} .taps [value="${unsent.get(id)}"]`);
const rowOf = ({ requestConfig }) => (unsent.has(requestConfig?.target.id) ? requestConfig.target.id : null);

function note(id) {
  const row = document.getElementById(id);
  if (row.querySelector(".unsent")) return;
  const textContent = row.querySelector(".taps").dataset.unsent;
  row.append(Object.assign(document.createElement("p"), { className: "unsent field-error", role: "alert", textContent }));
}

function retryLater({ detail }) {
  const id = rowOf(detail);
  if (!id) return;
  note(id);
  setTimeout(() => unsent.has(id) && buttonFor(id).click(), RETRY_AFTER);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest(".taps button");
  if (!button) return;
  unsent.set(button.closest("li").id, button.value);
  for (const other of button.form.querySelectorAll("button")) other.classList.toggle("tapped", other === button);
});

document.addEventListener("htmx:afterSettle", ({ detail }) => {
  const id = rowOf(detail);
  if (!id) return;
  const isRefused = document.querySelector(`#${id} .unsent`);
  if (isRefused || unsent.get(id) === detail.requestConfig.formData.get("result")) unsent.delete(id);
  else buttonFor(id).click();
});

// Before sending.js, which may hand this tap to a page of its own.
document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
  const id = rowOf(detail);
  if (!id || detail.xhr.status >= 500) return;
  if (detail.xhr.status < 400 && !detail.xhr.getResponseHeader("HX-Redirect")) return;
  detail.requestConfig.formData.set("result", unsent.get(id));
  unsent.delete(id);
  note(id);
});

for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) document.addEventListener(failure, retryLater);
window.addEventListener("online", () => [...unsent.keys()].forEach((id) => buttonFor(id).click()));
window.addEventListener("beforeunload", (event) => unsent.size && event.preventDefault());
