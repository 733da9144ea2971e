// Reads a chart's values at the pointer or the slider, and lets the legend hide lines.

function amount(hundredths, signed) {
  if (hundredths === null) return "–";
  const digits = hundredths % 100 ? 2 : 0;
  const size = (Math.abs(hundredths) / 100).toLocaleString("en", { minimumFractionDigits: digits });
  return (hundredths < 0 ? "−" : signed && hundredths ? "+" : "") + size;
}

function enliven(chart) {
  const { steps, series, signed } = JSON.parse(chart.querySelector("script").textContent);
  const [plot, slider, cursor, label, replay] = [
    ".plot", "[type=range]", ".cursor", "[data-label]", "[data-replay]",
  ].map((selector) => chart.querySelector(selector));
  const values = chart.querySelectorAll("[data-value]");

  function show(at) {
    const [x, text, url] = steps[at];
    slider.value = at + 1;
    slider.setAttribute("aria-valuetext", text);
    for (const end of ["x1", "x2"]) cursor.setAttribute(end, `${x}%`);
    label.textContent = text;
    replay.href = url;
    replay.hidden = !url;
    values.forEach((value, index) => (value.textContent = amount(series[index][at], signed)));
  }

  function follow(event) {
    const { left, width } = plot.getBoundingClientRect();
    const distances = steps.map(([x]) => Math.abs(x - (100 * (event.clientX - left)) / width));
    show(distances.indexOf(Math.min(...distances)));
  }

  slider.hidden = false;
  slider.addEventListener("input", () => show(slider.value - 1));
  plot.addEventListener("pointerdown", follow);
  plot.addEventListener("pointermove", follow);
  plot.addEventListener("click", ({ pointerType }) => {
    if (pointerType === "mouse" && !replay.hidden) replay.click();
  });
  chart.querySelector(".legend").addEventListener("change", ({ target }) => {
    plot.querySelector(`.${target.parentElement.className}`).classList.toggle("off", !target.checked);
  });
}

document.querySelectorAll("[data-chart]").forEach(enliven);
