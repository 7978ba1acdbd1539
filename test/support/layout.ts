/** Runs in the browser: the text that leaves the page or its table cell, or that lies on other text. */
function findMisplacedText() {
  for (const details of document.querySelectorAll('details')) details.open = true;
  const width = document.documentElement.clientWidth;
  const faults = [];
  const boxes = [];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const text = node.textContent.trim().slice(0, 40);
    if (text === '') continue;
    const range = document.createRange();
    range.selectNodeContents(node);
    const frame = node.parentElement.closest('td, th, figure, li, body').getBoundingClientRect();
    for (const box of range.getClientRects()) {
      if (box.left < Math.max(0, frame.left) - 1 || box.right > Math.min(width, frame.right) + 1)
        faults.push(`sticks out: ${text}`);
      // A line's box is taller than its letters.
      boxes.push({
        node,
        text,
        left: box.left,
        right: box.right,
        top: box.top + box.height / 5,
        bottom: box.bottom - box.height / 5,
      });
    }
  }
  boxes.sort((a, b) => a.top - b.top);
  for (const [place, box] of boxes.entries()) {
    for (let next = place + 1; next < boxes.length && boxes[next].top < box.bottom; next++) {
      const other = boxes[next];
      const shared = Math.min(box.right, other.right) - Math.max(box.left, other.left);
      if (shared > 1 && other.node !== box.node) faults.push(`overlap: ${box.text} and ${other.text}`);
    }
  }
  if (document.documentElement.scrollWidth > width) faults.push('the page scrolls sideways');
  return [...new Set(faults)].slice(0, 10);
}

export function misplacedText(page) {
  return page.evaluate(`(${findMisplacedText})()`);
}
