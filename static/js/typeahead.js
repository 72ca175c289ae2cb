// Suggests players for any input with data-players. It only ever fills in text: the server
// decides who that text means (pools/roster.py).

const MOST_SUGGESTIONS = 7;
const NEW = "+";
const rosters = new Map();

const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const wordsOf = (text) => fold(text).split(/[\s,.()-]+/).filter(Boolean);
const candidate = (label, hint = "") => ({ label, hint, words: wordsOf(label) });

// Fetched once and filtered here, so that suggestions keep up with the quickest typist.
function rosterAt(address) {
  if (!rosters.has(address)) {
    const roster = [];
    rosters.set(address, roster);
    fetch(address)
      .then((response) => response.json())
      .then(({ players }) => players.forEach(({ label, hint }) => roster.push(candidate(label, hint))));
  }
  return rosters.get(address);
}

function matching(roster, text) {
  const typed = wordsOf(text);
  const whole = typed.join(" ");
  const found = roster.filter(({ words }) =>
    typed.every((start) => words.some((word) => word.startsWith(start))),
  );
  const closeness = ({ words }) => (words.join(" ") === whole ? 0 : words[0].startsWith(typed[0]) ? 1 : 2);
  return typed.length ? found.sort((a, b) => closeness(a) - closeness(b)).slice(0, MOST_SUGGESTIONS) : [];
}

class Typeahead {
  options = [];
  active = -1;

  constructor(input) {
    this.input = input;
    this.roster = rosterAt(input.dataset.players);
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
    const found = matching([...this.roster, ...this.namedInOtherRows()], text);
    const known = found.some(({ label }) => fold(label) === fold(text));
    // With no match the plus is left off, so that the server still looks for a misspelling.
    const newcomer = { label: text, hint: this.input.dataset.newLabel, value: found.length ? NEW + text : text };
    this.show(known ? found : [...found, newcomer], 0);
  }

  // A newcomer's second game of the night should be as quick to enter as anyone's.
  namedInOtherRows() {
    const labels = new Set(this.roster.map(({ label }) => fold(label)));
    const others = [...this.input.form.querySelectorAll("[data-players]")].filter((other) => other !== this.input);
    const named = new Set(others.map(({ value }) => value.trim()));
    return [...named].filter((name) => name && !labels.has(fold(name))).map((name) => ({
      ...candidate(name.replace(/^\+/, "")),
      value: name,
    }));
  }

  show(options, active) {
    this.options = options;
    this.active = active;
    this.list.replaceChildren(...options.map((option, index) => this.item(option, index)));
    this.list.hidden = !options.length;
    this.input.setAttribute("aria-expanded", String(options.length > 0));
    if (options.length) this.input.setAttribute("aria-activedescendant", this.list.children[active].id);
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
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) this.show(this.options, (this.active + step + count) % count);
    else if (event.key === "Escape") this.show([], -1);
    else if (event.key === "Enter" || event.key === "Tab") this.take(this.active);
    if (step || event.key === "Enter") event.preventDefault();
  }
}

export function enableTypeahead() {
  const enable = (input) => {
    if (input?.matches("[data-players]:not([role])")) new Typeahead(input);
  };
  document.querySelectorAll("[data-players]").forEach(enable);
  // For inputs that arrive later, in a new row or from htmx.
  document.addEventListener("focusin", ({ target }) => enable(target));
}
