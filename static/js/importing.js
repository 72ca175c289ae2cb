// Says that a slow step is under way, and refuses too large a file before it is sent.

const busy = document.querySelector(".busy");
const PATIENCE = 600;
let timer;

function start() {
  clearTimeout(timer);
  timer = setTimeout(() => (busy.hidden = false), PATIENCE);
}

function stop() {
  clearTimeout(timer);
  busy.hidden = true;
}

document.addEventListener("submit", start);
window.addEventListener("pageshow", stop);
document.addEventListener("htmx:beforeRequest", start);
document.addEventListener("htmx:afterRequest", stop);

document.addEventListener("change", ({ target }) => {
  if (target.type !== "file" || !target.form.dataset.mostBytes) return;
  const { mostBytes, tooLarge } = target.form.dataset;
  target.setCustomValidity(target.files[0]?.size > Number(mostBytes) ? tooLarge : "");
  target.reportValidity();
});
