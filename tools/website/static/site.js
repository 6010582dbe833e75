// Let the keyboard reach whatever scrolls sideways. Widths change as the mathematics is set.
addEventListener("DOMContentLoaded", () => {
  const observer = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      if (target.scrollWidth > target.clientWidth) target.tabIndex = 0;
      else target.removeAttribute("tabindex");
    }
  });
  document
    .querySelectorAll("pre, .table-wrapper, .math-wrapper, .text_html, .math")
    .forEach((box) => observer.observe(box));
});

// The theme leaves out what a screen reader needs to tell its parts apart.
addEventListener("DOMContentLoaded", () => {
  const set = (selector, name, value) =>
    document.querySelectorAll(selector).forEach((part) => part.setAttribute(name, value));
  set(".caption[role=heading]", "aria-level", "2");
  set(".sidebar-drawer", "aria-label", "The course");
  set(".toc-drawer", "aria-label", "On this page");
});
