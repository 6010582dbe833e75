// MathJax's settings. An equation that is too wide breaks, and one that cannot break shrinks.
{
  const SMALLEST = 0.65; // Of the usual size. Beyond this, the equation scrolls.

  function shrinkToFit() {
    for (const box of document.querySelectorAll("div.math")) {
      const equation = box.querySelector("mjx-math");
      if (!equation) continue;
      box.style.fontSize = "";
      const share = (box.clientWidth - 4) / equation.scrollWidth;
      if (share > 0 && share < 1) box.style.fontSize = `${Math.max(share, SMALLEST)}em`;
    }
  }

  window.MathJax = {
    loader: {
      load: ["input/tex", "output/chtml", "a11y/assistive-mml"],
      paths: { fonts: new URL("npm/@mathjax", document.currentScript.src).href },
    },
    output: { font: "mathjax-tex", displayOverflow: "linebreak" },
    chtml: { matchFontHeight: false },
    options: { ignoreHtmlClass: "tex2jax_ignore|mathjax_ignore", processHtmlClass: "math" },
    startup: { pageReady: () => MathJax.startup.defaultPageReady().then(shrinkToFit) },
  };
  addEventListener("resize", shrinkToFit);
}
