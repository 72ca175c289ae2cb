// Suggests players for any input with data-players. It only ever fills in text: the server
// decides who that text means (pools/roster.py).

const MOST_SUGGESTIONS = 7;
const NEW = "+";
const rosters = new Map();

const wordsOf = (text) => fold(text).split(/[\s,.()-]+/).filter(Boolean);
const candidate = (player) => ({ hint: "", ...player, words: wordsOf(player.label) });

// Fetched once and filtered here, so that suggestions keep up with the quickest typist.
function rosterAt(address) {
  if (!rosters.has(address)) {
    const players = fetch(address).then((response) => response.json());
    rosters.set(address, players.then(({ players }) => players.map(candidate)));
  }
  return rosters.get(address);
}

// Lower is closer. Up to CLOSE, it may well be whom they mean.
const CLOSE = 2;

function distance({ words, own }, typed) {
  const [name, text] = [words.join(" "), typed.join(" ")];
  if (name === text) return 0;
  if (own && name.startsWith(text)) return 1;
  if (own && name.includes(` ${text}`)) return 2;
  if (!typed.every((start) => words.some((word) => word.startsWith(start)))) return Infinity;
  return own ? 3 : 4;
}

function matching(players, text) {
  const typed = wordsOf(text);
  return players
    .map((player) => ({ ...player, distance: typed.length ? distance(player, typed) : Infinity }))
    .filter((player) => player.distance < Infinity)
    .sort((a, b) => a.distance - b.distance)
    .slice(0, MOST_SUGGESTIONS);
}

// Whether Tab may take the suggestion unasked. Never one of two, and never for what may be a whole
// name: "Chris M" is Chris Martinez, but "Chris Martin" may be somebody else.
function isSure(close, text) {
  const typed = wordsOf(text);
  return close.length === 1 && (typed.length === 1 || typed.at(-1).length === 1);
}

class Typeahead {
  roster = [];
  options = [];
  active = -1;

  constructor(input) {
    this.input = input;
    const untouched = input.value;
    rosterAt(input.dataset.players).then((roster) => {
      this.roster = roster;
      if (document.activeElement === input && input.value !== untouched) this.suggest();
    });
    this.list = Object.assign(document.createElement("ul"), { id: `${input.id}_options`, hidden: true });
    this.list.setAttribute("role", "listbox");
    this.list.setAttribute("aria-label", input.labels[0]?.textContent ?? "");
    input.after(this.list);
    input.parentElement.classList.add("typeahead");
    input.setAttribute("role", "combobox");
    input.setAttribute("aria-autocomplete", "list");
    input.setAttribute("aria-controls", this.list.id);
    input.setAttribute("aria-expanded", "false");
    input.addEventListener("input", () => this.suggest());
    input.addEventListener("keydown", (event) => this.press(event));
    input.addEventListener("blur", () => this.show([], -1));
    // On mousedown, which comes before the input loses focus and the list closes.
    this.list.addEventListener("mousedown", (event) => {
      event.preventDefault();
      this.take([...this.list.children].indexOf(event.target.closest("li")));
    });
  }

  suggest() {
    const text = this.input.value.trim();
    if (!text || text.startsWith(NEW)) return this.show([], -1);
    const found = matching([...this.namedInOtherRows(), ...this.roster], text);
    const close = found.filter(({ distance }) => distance <= CLOSE);
    const newcomer = { label: text, hint: this.input.dataset.newLabel };
    if (found[0]?.distance === 0) this.show(found, 0);
    // Chosen over a suggestion, it is new for certain. Otherwise the server looks for a misspelling.
    else if (close.length) this.show([...found, { ...newcomer, value: NEW + text }], isSure(close, text) ? 0 : -1);
    else this.show([newcomer, ...found], 0);
  }

  // A newcomer's second game of the night should be as quick to enter as anyone's.
  namedInOtherRows() {
    const labels = new Set(this.roster.filter(({ own }) => own).map(({ label }) => fold(label)));
    const others = [...this.input.form.querySelectorAll("[data-players]")].filter((other) => other !== this.input);
    const named = new Set(others.map(({ value }) => value.trim()));
    return [...named]
      .filter((name) => name && !labels.has(fold(name)))
      .map((name) => candidate({ label: name.replace(/^\+/, ""), value: name, own: true }));
  }

  show(options, active) {
    this.options = options;
    this.active = active;
    this.list.replaceChildren(...options.map((option, index) => this.item(option, index)));
    this.list.hidden = !options.length;
    this.input.setAttribute("aria-expanded", String(options.length > 0));
    if (active >= 0) this.input.setAttribute("aria-activedescendant", this.list.children[active].id);
    else this.input.removeAttribute("aria-activedescendant");
  }

  item({ label, hint }, index) {
    const item = Object.assign(document.createElement("li"), { id: `${this.list.id}_${index}` });
    item.setAttribute("role", "option");
    item.setAttribute("aria-selected", String(index === this.active));
    item.append(label, Object.assign(document.createElement("small"), { textContent: hint }));
    return item;
  }

  take(index) {
    const option = this.options[index];
    if (option) this.input.value = option.value ?? option.label;
    this.show([], -1);
  }

  press(event) {
    const count = this.options.length;
    if (!count || event.isComposing) return;
    const before = this.input.value;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) this.show(this.options, ((this.active < 0 && step < 0 ? 0 : this.active) + step + count) % count);
    else if (event.key === "Escape") this.show([], -1);
    else if (event.key === "Enter" || event.key === "Tab") this.take(this.active);
    // Enter that has filled in a name does no more; otherwise it sends the form as usual.
    if (step || (event.key === "Enter" && this.input.value !== before)) event.preventDefault();
  }
}

function enable(input) {
  if (input.matches?.("[data-players]:not([role])")) new Typeahead(input);
}

document.querySelectorAll("[data-players]").forEach(enable);
// For inputs that arrive later, in a new row or from htmx.
document.addEventListener("focusin", ({ target }) => enable(target));
