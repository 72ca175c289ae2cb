// Lets a result be typed into any result box, as a whole: "1-0" must not end on the result for 0.
// The spellings are the server's (games/results.py). Anything else is sent as typed, and refused.

let typed = "";

function show(box) {
  const plain = typed.toLowerCase().replace(/[:–−]/g, "-").replaceAll(",", ".").replaceAll(" ", "");
  const spellings = Object.entries(JSON.parse(box.dataset.result));
  const [result] = spellings.find(([, ways]) => ways.includes(plain)) ?? [];
  box.querySelector(".unknown")?.remove();
  box.value = typed ? result : "";
  if (typed && !box.value) box.add(Object.assign(new Option(`${typed} ?`, typed, false, true), { className: "unknown" }));
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("focusin", () => (typed = ""));
document.addEventListener("change", () => (typed = ""));

document.addEventListener("keydown", (event) => {
  const { target, key, ctrlKey, metaKey } = event;
  if (!target.matches("[data-result]") || ctrlKey || metaKey) return;
  if (key === "Backspace") typed = typed.slice(0, -1);
  // A space on its own opens the list.
  else if (key.length === 1 && (typed || key !== " ")) typed += key;
  else return;
  event.preventDefault();
  show(target);
});
