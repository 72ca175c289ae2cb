// Taps wait on the device, through a closed page or a restart, until the server has them.
// On a hall's plain-HTTP address there is no service worker and no crypto.randomUUID.

const PREFIX = "tap ";
const RETRY_AFTER = 3000;
const PATIENCE = 15_000;

const all = () =>
  Object.keys(localStorage)
    .filter((slot) => slot.startsWith(PREFIX))
    .map((slot) => JSON.parse(localStorage[slot]))
    .sort((first, second) => first.turn - second.turn);
const tell = (what, detail) => document.dispatchEvent(new CustomEvent(what, { detail }));

// One for a row of the page, which boards.js sends itself, takes the place of that row's last.
function keep(tap) {
  const key = crypto.getRandomValues(new Uint32Array(3)).join("-");
  const kept = { ...tap, key, turn: (all().at(-1)?.turn ?? 0) + 1 };
  localStorage[PREFIX + (tap.row ?? key)] = JSON.stringify(kept);
  return kept;
}

const forget = ({ row, key }) => localStorage.removeItem(PREFIX + (row ?? key));

// The board has left the page since, as when the next round is paired.
const stranded = all().filter(({ row, fields }) => row && fields.seal && !document.getElementById(row));
const due = () => all().filter(({ row, key }) => !row || stranded.some((tap) => tap.key === key));
let sending = false;

async function post({ address, fields, key }) {
  const csrfmiddlewaretoken = document.querySelector("[name=csrfmiddlewaretoken]").value;
  const body = new URLSearchParams({ ...fields, key, csrfmiddlewaretoken });
  const response = await fetch(address, { method: "POST", body, signal: AbortSignal.timeout?.(PATIENCE) });
  // It is for someone else to send, and need not hold up the rest.
  return response.status === 403 ? null : response.json();
}

// In order, since a tap can take back the one before it.
async function send() {
  if (sending) return;
  sending = true;
  try {
    const tried = new Set();
    for (let tap; (tap = due().find(({ key }) => !tried.has(key))); tried.add(tap.key)) {
      const answer = await post(tap);
      if (!answer) continue;
      forget(tap);
      tell("tap-sent", { tap, ...answer });
    }
  } catch {
    // No connection, or no answer from this site: a Wi-Fi's own sign-in page is not JSON.
  }
  sending = false;
  tell("taps-tried");
}

window.waiting = { all, keep, forget, send };
window.addEventListener("pageshow", send);
window.addEventListener("online", send);
setInterval(send, RETRY_AFTER);
