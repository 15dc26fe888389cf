// Okabe and Ito's colours, which the colour-blind can tell apart. Shapes and dashes say the same again.
const COLOURS = {
  blue: "#0072b2", vermilion: "#d55e00", green: "#009e73", black: "#16191d", purple: "#cc79a7", orange: "#e69f00",
  sky: "#56b4e9",
};
const DASHES = [[], [12, 5], [12, 4, 3, 4], [6, 4], [20, 5]];
/** @type {import("chart.js").PointStyle[]} */
const SHAPES = ["circle", "triangle", "rect", "rectRot"];

Chart.defaults.font.size = 16;
Chart.defaults.font.family = "system-ui, sans-serif";
Chart.defaults.color = COLOURS.black;
Chart.defaults.borderColor = "#dde1e5";

/**
 * @param {number} index The run's place among those that are drawn.
 * @returns {Omit<Line, "data">}
 */
function styleOfRun(index) {
  const colours = Object.values(COLOURS);
  const colour = colours[index % colours.length];
  return {borderColor: colour, backgroundColor: colour, borderWidth: 3, borderDash: DASHES[index % DASHES.length],
    pointStyle: SHAPES[index % SHAPES.length]};
}

/** @param {string} text */
function axisTitle(text) {
  return {display: true, text};
}

/**
 * @param {HTMLElement} section
 * @param {{height: number, description: string, title?: string, lines: Line[], axes: Axes, hasLegend: boolean}} plan
 * @returns {LineChart}
 */
function addChart(section, plan) {
  const canvas = element("canvas");
  canvas.setAttribute("role", "img");
  canvas.setAttribute("aria-label", plan.description);
  const box = element("div", {className: "chart"}, canvas);
  box.style.height = `${plan.height}px`;
  section.append(box);

  const noteOf = (/** @type {{raw: unknown}} */ item) => /** @type {Point} */ (item.raw).note || "";
  const titleFitsBesideLegend = plan.hasLegend && box.clientWidth > 850 + 12 * (plan.title || "").length;
  const padding = {top: 10, bottom: titleFitsBesideLegend ? -28 : 12};
  /** @type {import("chart.js").ChartConfiguration<"line", Point[]>} */
  const configuration = {
    type: "line",
    data: {datasets: plan.lines},
    options: {
      animation: false,
      maintainAspectRatio: false,
      parsing: false,
      devicePixelRatio: Math.max(2, window.devicePixelRatio), // Sharp enough to print once saved.
      interaction: {mode: "nearest", intersect: false},
      scales: plan.axes,
      plugins: {
        title: {display: Boolean(plan.title), text: plan.title, align: "start", font: {size: 18}, padding},
        legend: {display: plan.hasLegend, align: "end", labels: {usePointStyle: true, boxHeight: 9, padding: 12}},
        tooltip: {filter: (item, i) => i === 0 && noteOf(item) !== "", callbacks: {title: () => "", label: noteOf}},
      },
    },
  };
  return new Chart(canvas, configuration);
}

/**
 * Gives the section's heading a button that saves its charts, as they are now, in one picture.
 * @param {HTMLElement} section
 */
function addSaveButton(section) {
  const heading = /** @type {HTMLElement} */ (section.querySelector("h2"));
  const title = heading.textContent || "";
  const save = () => {
    const margin = 24;
    const titleHeight = 90;
    const charts = [...section.querySelectorAll("canvas")];
    const picture = element("canvas", {
      width: charts[0].width + 2 * margin,
      height: charts.reduce((sum, chart) => sum + chart.height, titleHeight + margin),
    });
    const pen = /** @type {CanvasRenderingContext2D} */ (picture.getContext("2d"));
    pen.fillStyle = "white";
    pen.fillRect(0, 0, picture.width, picture.height);
    pen.fillStyle = COLOURS.black;
    pen.font = `bold 44px ${Chart.defaults.font.family}`;
    pen.fillText(title, margin, titleHeight - margin);
    let top = titleHeight;
    for (const chart of charts) {
      pen.drawImage(chart, margin, top);
      top += chart.height;
    }
    element("a", {href: picture.toDataURL("image/png"), download: `${section.id}.png`}).click();
  };
  heading.append(element("button", {onclick: save}, "Save as PNG"));
  section.hidden = section.querySelector("canvas") === null;
}
