// Small comforts for every page. Each page works without them.

// For the scripts that find a name as it is typed. As players/names.py has it.
const PLAIN = { æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i", ß: "ss" };
window.fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replace(/[^ -~]/g, (letter) => PLAIN[letter] ?? letter);

function closeMenus(except) {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.contains(except)) menu.open = false;
  }
}

// Whether the latest of htmx's requests succeeded, once it has ended.
let updated = Promise.resolve(true);
document.addEventListener("htmx:beforeSend", ({ detail: { xhr } }) => {
  updated = new Promise((ended) => xhr.addEventListener("loadend", () => ended(xhr.status > 0 && xhr.status < 400)));
});

async function copy(button) {
  // An edit made just before the click may still be on its way into the text.
  let awaited;
  while (awaited !== updated) await (awaited = updated);
  if (!(await updated)) return;
  const source = document.getElementById(button.dataset.copy);
  source.select();
  // The clipboard API is for secure pages only, which a laptop on the club's Wi-Fi is not.
  if (navigator.clipboard) await navigator.clipboard.writeText(source.value);
  else document.execCommand("copy");
  if (button.textContent === button.dataset.done) return;
  const label = [...button.childNodes];
  button.textContent = button.dataset.done;
  // The text can change again, and then it is not copied.
  setTimeout(() => button.replaceChildren(...label), 3000);
}

document.addEventListener("click", ({ target }) => {
  closeMenus(target);
  const button = target.closest("[data-copy]");
  if (button) copy(button);
  if (target.closest("[data-print]")) window.print();
});

document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape") closeMenus(null);
});

const zones = document.querySelector("select[data-guess-zone]");
const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (zones && [...zones.options].some((option) => option.value === here)) zones.value = here;

// On a kiosk, Back would show the organizer's pages as the browser has kept them.
window.addEventListener("pageshow", ({ persisted }) => {
  const cameBack = persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  if (document.querySelector("[action$='/sign-out/']") && !cameBack) sessionStorage.removeItem("kiosk");
  else if (cameBack && sessionStorage.kiosk && !document.querySelector(".kiosk")) location.replace(sessionStorage.kiosk);
});
