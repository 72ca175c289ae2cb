// Lets a whole night be entered without leaving the keyboard.

const form = document.querySelector("[data-entry]");
const rows = form.querySelector("[data-rows]");
const total = form.elements["form-TOTAL_FORMS"];
const mostRows = Number(form.elements["form-MAX_NUM_FORMS"].value);
let unsaved = Boolean(form.dataset.unsaved);

const fields = () => [...rows.querySelectorAll("input, select")];

function keepSpareRow() {
  const used = [...rows.lastElementChild.querySelectorAll("input, select")].some(({ value }) => value);
  if (!used || rows.children.length >= mostRows) return;
  const blank = form.querySelector("template").innerHTML;
  rows.insertAdjacentHTML("beforeend", blank.replaceAll("__prefix__", rows.children.length));
  total.value = rows.children.length;
}

function focusAfter(field) {
  keepSpareRow();
  const all = fields();
  all[all.indexOf(field) + 1]?.focus();
}

form.addEventListener("input", () => {
  unsaved = true;
  keepSpareRow();
});

form.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (event.isComposing) return;
  if (key === "Enter" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    form.requestSubmit(form.querySelector("[data-save]"));
  } else if (key === "Enter" && target.matches("input, select")) {
    event.preventDefault();
    focusAfter(target);
  }
});

form.addEventListener("click", ({ target }) => {
  const field = document.getElementById(target.dataset.answerFor);
  if (!field) return;
  field.value = target.textContent;
  field.removeAttribute("aria-invalid");
  field.removeAttribute("aria-describedby");
  field.parentElement.querySelectorAll(".field-error, [data-answer-for]").forEach((note) => note.remove());
  focusAfter(field);
});

form.addEventListener("submit", () => (unsaved = false));
window.addEventListener("beforeunload", (event) => unsaved && event.preventDefault());

if (!form.querySelector("[autofocus]")) {
  (form.querySelector("[aria-invalid]") ?? fields().find(({ value }) => !value))?.focus();
}
