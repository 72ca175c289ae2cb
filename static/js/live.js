// Keeps the parts of a page that are marked data-live up to date. Unchanged, it costs a 304.

const EVERY = 5000;
const PATIENCE = 10_000;
// Someone is in the middle of something, which a new copy would undo.
const BUSY = "[data-live] :is(:active, .tapped, .unsent, .htmx-request, .htmx-settling, [aria-busy], input:focus, .menu[open])";

const edition = (page) => page.querySelector("meta[name=edition]");
// An answer to anything but the latest question may be from before a tap.
let asked = 0;
let timer;

function redraw(page) {
  const pairs = [...document.querySelectorAll("[data-live]")].map((old) => [old, page.getElementById(old.id)]);
  if (!edition(page) || pairs.some(([, part]) => !part)) return location.reload();
  const focused = document.activeElement.id;
  for (const [old, part] of pairs) {
    old.replaceWith(part);
    htmx.process(part);
  }
  edition(document).content = edition(page).content;
  document.getElementById(focused)?.focus({ preventScroll: true });
  document.dispatchEvent(new Event("redrawn"));
}

async function refresh(event) {
  clearTimeout(timer);
  const mine = ++asked;
  try {
    if (document.hidden) return;
    // What the kiosk has painted over the page must go, even if its tap changed nothing.
    if (event?.type === "tap-sent") edition(document).content = '""';
    const headers = { "If-None-Match": edition(document).content };
    const response = await fetch(location.href, { headers, cache: "no-store", signal: AbortSignal.timeout?.(PATIENCE) });
    const text = await response.text();
    if (response.status >= 400) throw new Error(response.statusText);
    document.dispatchEvent(new Event("up-to-date"));
    const isNews = mine === asked && response.status !== 304;
    if (isNews && !document.querySelector(BUSY)) redraw(new DOMParser().parseFromString(text, "text/html"));
  } catch {
    document.dispatchEvent(new Event("out-of-date"));
  } finally {
    clearTimeout(timer);
    timer = setTimeout(refresh, EVERY);
  }
}

// One missed answer is no news on a hall's Wi-Fi.
const STALE_AFTER = 20_000;
const stale = document.querySelector(".stale");
let heard = new Date();
document.addEventListener("up-to-date", () => ([heard, stale.hidden] = [new Date(), true]));
document.addEventListener("out-of-date", () => {
  stale.querySelector("time").textContent = heard.toLocaleTimeString(document.documentElement.lang, { timeStyle: "short" });
  stale.hidden = Date.now() - heard < STALE_AFTER;
});

for (const event of ["htmx:beforeSend", "htmx:beforeSwap", "htmx:afterSettle"]) document.addEventListener(event, () => asked++);
for (const event of ["tap-sent", "visibilitychange"]) document.addEventListener(event, refresh);
window.addEventListener("online", refresh);
timer = setTimeout(refresh, EVERY);
