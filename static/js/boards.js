// Keeps each tap on a board until the server has it. The last tap on a board is the one that counts.

const RETRY_AFTER = 5000;
let leaving = false;

// By the id of its row. See waiting.js.
const unsent = (id) => waiting.all().find(({ row }) => row === id);
const rowOf = ({ requestConfig }) => (requestConfig && unsent(requestConfig.target.id) ? requestConfig.target.id : null);

// With the board's version as it was when tapped, so that it overwrites nothing newer.
function resend(id) {
  const [row, tap] = [document.getElementById(id), unsent(id)];
  if (!row || !tap || row.querySelector(".htmx-request")) return;
  const csrfmiddlewaretoken = document.querySelector("[name=csrfmiddlewaretoken]").value;
  const source = row.querySelector(".taps") ?? row;
  // A failure is heard of through its event.
  htmx.ajax("post", tap.action, { source, target: row, swap: "outerHTML", values: { ...tap.fields, csrfmiddlewaretoken } }).catch(() => {});
}

function retryLater({ detail }) {
  const id = rowOf(detail);
  if (!id) return;
  setTimeout(() => resend(id), RETRY_AFTER);
  const row = document.getElementById(id);
  const textContent = row.querySelector(".taps")?.dataset.unsent;
  if (row.querySelector(".unsent") || !textContent) return;
  row.append(Object.assign(document.createElement("p"), { className: "unsent field-error", role: "alert", textContent }));
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest(".taps button");
  if (!button) return;
  const { form } = button;
  const result = button.value || form.elements.result.value;
  if (!result) return;
  const { seal, address } = form.dataset;
  const fields = { result, version: form.elements.version.value, seal };
  waiting.keep({ row: form.closest("li").id, action: form.action, address, fields });
  for (const other of form.querySelectorAll("button")) other.classList.toggle("tapped", other === button);
});

document.addEventListener("htmx:afterSettle", ({ detail }) => {
  const id = rowOf(detail);
  if (!id) return;
  const { result } = unsent(id).fields;
  waiting.forget({ row: id });
  const isRefused = document.querySelector(`#${id} .unsent`);
  if (isRefused || result === detail.requestConfig.formData.get("result")) return;
  const score = document.querySelector(`#${id} .taps input[name=result]`);
  if (score) score.value = result;
  document.querySelector(`#${id} .taps button${score ? "" : `[value="${result}"]`}`).click();
});

// An answer that needs a page of its own takes one tap there. The others wait for the return.
document.addEventListener("htmx:beforeOnLoad", (event) => {
  const { xhr, requestConfig } = event.detail;
  const id = rowOf(event.detail);
  if (!id || xhr.status >= 500 || (xhr.status < 400 && !xhr.getResponseHeader("HX-Redirect"))) return;
  if (leaving) return event.preventDefault();
  leaving = true;
  requestConfig.formData.set("result", unsent(id).fields.result);
  waiting.forget({ row: id });
});

for (const failure of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) document.addEventListener(failure, retryLater);
for (const chance of ["online", "pageshow"]) window.addEventListener(chance, () => waiting.all().forEach(({ row }) => resend(row)));
window.addEventListener("pageshow", () => (leaving = false));
