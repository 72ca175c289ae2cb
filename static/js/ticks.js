// Ticks many at once, and finds one. Enter ticks the only one found, ready for the next.

const form = document.querySelector(".ticking");
const search = form.querySelector(".quick-ticks input");
const boxes = [...form.querySelectorAll("[name=ticked]")];

function filter() {
  const words = fold(search.value).split(/\s+/);
  for (const box of boxes) {
    const tick = box.closest(".tick");
    tick.classList.toggle("unfound", !words.every((word) => fold(box.parentElement.textContent).includes(word)));
    if (search.value && !tick.matches(".unfound")) box.closest("details")?.setAttribute("open", "");
  }
}

form.addEventListener("click", ({ target }) => {
  const wanted = target.dataset.tick?.split(" ");
  if (wanted) for (const box of boxes) box.checked ||= wanted.includes(box.value);
  if ("untick" in target.dataset) for (const box of boxes) box.checked = false;
});
search?.addEventListener("input", filter);
search?.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  const found = boxes.filter((box) => !box.closest(".unfound"));
  if (found.length !== 1) return;
  found[0].checked = true;
  search.value = "";
  filter();
});

// Ticks follow those who check in or go home meanwhile, and are otherwise left as they are.
const here = () => new Set([...form.querySelectorAll("[name=ticked_before]")].map(({ value }) => value));
let before = here();
document.addEventListener("redrawn", () => {
  const now = here();
  for (const box of boxes.filter(({ value }) => now.has(value) !== before.has(value))) {
    box.checked = now.has(box.value);
    box.closest("details")?.setAttribute("open", "");
  }
  // Someone who has no box on this page would seem to have been unticked.
  for (const told of form.querySelectorAll("[name=ticked_before]")) told.disabled = !boxes.some(({ value }) => value === told.value);
  before = now;
});
