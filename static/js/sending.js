// Nothing typed or tapped goes missing without a word when the connection or the sign-in has gone.

const trouble = document.querySelector(".trouble");
const PATIENCE = 15_000;
// The server needs a whole page: to sign in, to send again, or to ask a question.
const NEEDS_A_PAGE = [401, 403, 409];

function say(what) {
  trouble.textContent = trouble.dataset[what] ?? "";
  trouble.hidden = !what;
}

async function isConnected() {
  const options = { method: "HEAD", cache: "no-store", signal: AbortSignal.timeout?.(PATIENCE) };
  return fetch(trouble.dataset.probe, options).then(({ ok }) => ok, () => false);
}

// A form sent into the void is replaced by the browser's error page, so look before sending.
let checking = false;
let cleared = null;

// A tap that is on its way comes first, and its answer may redraw the form.
async function redrawn(form, submitter) {
  const until = Date.now() + PATIENCE;
  while (document.querySelector(".htmx-request, .htmx-settling") && Date.now() < until) {
    await new Promise((resume) => setTimeout(resume, 50));
  }
  if (form.isConnected) return [form, submitter];
  const now = document.getElementById(form.id);
  return [now, [...now.querySelectorAll("button")].find(({ textContent }) => textContent === submitter.textContent)];
}

async function checkThenSend(event) {
  if (event.target === cleared || !event.target.matches("[method=post]:not([hx-post], [data-download])")) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  if (checking) return;
  checking = event.target.ariaBusy = true;
  const connected = await isConnected();
  const [form, submitter] = await redrawn(event.target, event.submitter);
  const goes = connected && submitter !== undefined;
  checking = false;
  form.ariaBusy = goes || null;
  say(goes ? "" : connected ? "moved" : "unsent");
  cleared = form;
  if (goes) form.requestSubmit(submitter);
  cleared = null;
}

function sendAsForm({ path, formData }) {
  const form = Object.assign(document.createElement("form"), { method: "post", action: path });
  for (const [name, value] of formData) {
    form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
  }
  HTMLFormElement.prototype.submit.call(document.body.appendChild(form));
}

document.addEventListener("submit", checkThenSend, true);
document.addEventListener("htmx:afterOnLoad", ({ detail }) => detail.successful && say(""));
document.addEventListener("htmx:sendError", () => say("offline"));
document.addEventListener("htmx:timeout", () => say("offline"));
document.addEventListener("htmx:responseError", ({ detail: { xhr, requestConfig } }) => {
  if (requestConfig.verb === "post" && NEEDS_A_PAGE.includes(xhr.status)) sendAsForm(requestConfig);
  else say("failed");
});
window.addEventListener("pageshow", () => [...document.forms].forEach((form) => (form.ariaBusy = null)));
trouble.addEventListener("click", () => say(""));
