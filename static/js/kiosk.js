// Asks, by name, what a tap means. It then shows as done at once, and waiting.js sends it.

const UNDO_FOR = 15_000;
// Whoever was using it has walked away.
const IDLE_AFTER = 30_000;
const NOTATION = { "1-0": "1–0", "0-1": "0–1", "1/2": "½–½" };

const kiosk = document.querySelector(".kiosk");
const search = kiosk.querySelector(".search input");
const done = kiosk.querySelector(".kiosk-done");
const each = (selector) => [...kiosk.querySelectorAll(selector)];
const filled = (sentence, words) => sentence.replace(/\{(\w+)\}/g, (_, key) => words[key]);

// The server has these, but the page was drawn before it did.
let sent = [];
let chosenPane, idleTimer, doneTimer;

function paint() {
  const unsent = waiting.all().filter(({ row }) => !row);
  for (const tap of [...sent, ...unsent]) {
    const { answer, result, day } = tap.fields;
    const button = document.getElementById(tap.button);
    if (!button || (answer && day !== kiosk.dataset.day)) continue;
    if (answer) button.ariaPressed = answer === "here";
    else if (button.dataset.seal) [button.disabled, button.querySelector("b").textContent] = [!!result, NOTATION[result] ?? ""];
    button.classList.toggle("waiting", unsent.includes(tap) && !button.matches(".kiosk-board:enabled"));
  }
  for (const name of each(".kiosk-name")) {
    name.hidden = search.value ? !fold(name.textContent).includes(fold(search.value.trim())) : name.matches(".irregular[aria-pressed=false]");
  }
  kiosk.dataset.shows = chosenPane ?? document.getElementById("live").dataset.usual;
  for (const tab of each("[data-pane]")) tab.ariaPressed = tab.dataset.pane === kiosk.dataset.shows;
}

// The button that was pressed, unless it was a way back.
function ask(id, words) {
  const dialog = document.getElementById(id);
  for (const part of dialog.querySelectorAll("[data-says]")) part.textContent = filled(part.dataset.says, words);
  dialog.querySelector("form").reset();
  // Its Undo was for whoever was here before.
  done.hidden = true;
  dialog.showModal();
  return new Promise((answered) => {
    dialog.onsubmit = (event) => {
      event.preventDefault();
      dialog.close();
      answered(event.submitter.value ? event.submitter : null);
    };
  });
}

function say(sentence, undo) {
  done.firstElementChild.textContent = sentence;
  Object.assign(done.lastElementChild, { hidden: !undo, onclick: () => ([done.hidden] = [true, undo()]) });
  done.hidden = false;
  clearTimeout(doneTimer);
  doneTimer = setTimeout(() => (done.hidden = true), UNDO_FOR);
}

function tap(button, address, fields) {
  const kept = waiting.keep({ button: button.id, address, fields });
  search.value = "";
  paint();
  waiting.send();
  return kept;
}

async function tapBoard(board) {
  const [first, second] = [".kiosk-first", ".kiosk-second"].map((side) => board.querySelector(side).textContent);
  const winner = await ask("who-won", { first, second });
  const sentence = winner && filled(winner.dataset.done, { first, second });
  const yes = winner && (await ask("is-it-right", { sentence }));
  if (!yes) return;
  const { seal } = board.dataset;
  const { key } = tap(board, kiosk.dataset.board, { seal, result: winner.value, score: yes.form.elements.score?.value ?? "" });
  say(sentence, () => tap(board, kiosk.dataset.board, { seal, undoes: key }));
}

async function tapName(name) {
  const board = document.getElementById(`kiosk-board-${name.dataset.board}`);
  if (board && !board.disabled) return tapBoard(board);
  const words = { first: name.textContent.trim() };
  const pressed = await ask(name.ariaPressed === "true" ? "leaving" : "arriving", words);
  if (!pressed) return;
  const answer = (answer) => tap(name, kiosk.dataset.door, { place: name.dataset.place, day: kiosk.dataset.day, answer });
  answer(pressed.value);
  say(filled(pressed.dataset.done, words), () => answer(pressed.value === "here" ? "left" : "here"));
}

function startAfresh() {
  [chosenPane, search.value] = [null, ""];
  each("dialog").forEach((dialog) => dialog.close());
  paint();
}

kiosk.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  chosenPane = button?.dataset.pane ?? kiosk.dataset.shows;
  if (button?.matches(".kiosk-name")) tapName(button);
  if (button?.matches(".kiosk-board")) tapBoard(button);
  paint();
});
for (const event of ["click", "input"]) {
  kiosk.addEventListener(event, () => {
    clearTimeout(idleTimer);
    idleTimer = setTimeout(startAfresh, IDLE_AFTER);
  });
}
search.addEventListener("input", paint);

document.addEventListener("tap-sent", ({ detail: { tap, notice } }) => {
  sent.push(tap);
  if (notice) say(notice);
  paint();
});
document.addEventListener("taps-tried", () => {
  const notice = kiosk.querySelector(".kiosk-waiting");
  const count = waiting.all().filter(({ row }) => !row).length;
  [notice.hidden, notice.querySelector("b").textContent] = [!count, count];
});
document.addEventListener("redrawn", () => {
  sent = [];
  paint();
});

// See site.js.
sessionStorage.kiosk = location.pathname;
paint();
