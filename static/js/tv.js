// Turns the TV's slides. Without it they are one long page.

const TURN_AFTER = 10_000;
const slides = () => [...document.querySelectorAll(".slide")];
// A new round is what everyone is waiting to read.
const opening = () => document.querySelector(".slide-boards .slide-head")?.textContent;
let [at, opened, timer] = [0, opening(), null];

function show() {
  at = (at + slides().length) % slides().length;
  slides().forEach((slide, index) => slide.classList.toggle("shown", index === at));
  document.querySelector(".tv-clock").textContent = new Date().toLocaleTimeString(document.documentElement.lang, { timeStyle: "short" });
}

function turnTo(index) {
  at = index;
  show();
  clearTimeout(timer);
  timer = setTimeout(() => turnTo(at + 1), TURN_AFTER);
}

document.addEventListener("redrawn", () => {
  if (opened === (opened = opening())) show();
  else turnTo(0);
});
document.addEventListener("keydown", ({ key }) => key.startsWith("Arrow") && turnTo(at + (/Left|Up/.test(key) ? -1 : 1)));
document.querySelector("[data-full-screen]").addEventListener("click", () => document.documentElement.requestFullscreen());
document.querySelector(".tv").classList.add("turning");
turnTo(0);
