// Text and controls that reach past the screen, or past a box that offers no way to scroll to them.
() => {
  const folded = document.querySelectorAll("details:not([open])");
  for (const each of folded) each.open = true;
  const found = new Set();

  function look(element, box) {
    if (!box.width || !element.checkVisibility() || element.closest(".visually-hidden, .skip")) return;
    let [left, right] = [0, document.documentElement.clientWidth];
    for (let outer = element; outer; outer = outer.parentElement) {
      const style = getComputedStyle(outer);
      if (style.overflowX === "visible" || outer.matches("svg, input, select, textarea")) continue;
      const scrolls = outer.matches("[tabindex]") && style.overflowX === "auto";
      if (scrolls || style.textOverflow === "ellipsis") return;
      const edge = outer.getBoundingClientRect();
      [left, right] = [Math.max(left, edge.left), Math.min(right, edge.right)];
    }
    if (box.left < left - 1 || box.right > right + 1) found.add(element.outerHTML.slice(0, 80));
  }

  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const [text, range] = [texts.currentNode, new Range()];
    range.selectNode(text);
    if (text.data.trim()) look(text.parentElement, range.getBoundingClientRect());
  }
  for (const control of document.querySelectorAll("input, select, textarea, button")) {
    look(control, control.getBoundingClientRect());
  }
  for (const each of folded) each.open = false;
  return [...found];
}
