// Two small helps for reading: the sidebar shows the current page, and a block that is too wide
// for the screen says that it scrolls.

function showCurrentPage() {
  const sidebar = document.querySelector(".sidebar-scroll");
  const current = document.querySelector(".sidebar-tree .current-page");
  if (!sidebar || !current) return;
  const below = current.getBoundingClientRect().top - sidebar.getBoundingClientRect().top;
  sidebar.scrollBy({ top: below - sidebar.clientHeight / 2, behavior: "instant" });
}

function markIfItScrolls(block) {
  // The sign changes the width that the browser reports. If we measured with it, it could flicker.
  block.classList.remove("scrolls");
  const scrolls = block.scrollWidth > block.clientWidth + 1;
  block.classList.toggle("scrolls", scrolls);
  if (scrolls) block.tabIndex = 0; // so that the arrow keys can scroll it
}

showCurrentPage();

// The observer also calls at once, and again when a closed answer is opened.
const observer = new ResizeObserver((entries) =>
  requestAnimationFrame(() => entries.forEach((entry) => markIfItScrolls(entry.target))),
);
for (const block of document.querySelectorAll("article :is(pre, .table-wrapper, .katex-display)")) {
  observer.observe(block);
}
