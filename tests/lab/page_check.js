// Appended to a report of three logs. Uses the page as a reader would, and leaves the verdict in its title.

/**
 * @param {unknown} holds
 * @param {string} claim
 */
function check(holds, claim) {
  if (!holds) throw new Error(`it is not so that ${claim}`);
}

/** @param {string} selector */
function chartsIn(selector) {
  return [...document.querySelectorAll(`${selector} canvas`)].map(
    (canvas) => /** @type {LineChart} */ (Chart.getChart(/** @type {HTMLCanvasElement} */ (canvas))));
}

/** @param {LineChart} chart */
function pausesDrawnIn(chart) {
  const bars = chart.data.datasets.filter((line) => line.yAxisID === "y");
  return bars.flatMap((line) => line.data).filter((point) => point.note);
}

function checkText() {
  const text = /** @type {HTMLElement} */ (document.querySelector("main")).innerText;
  check(document.querySelector("b") === null, "a log's markup makes no element");
  for (const part of ["<b>odd.log", "\u003c/script><b>cause", "<b>line</b>", "65.8 ms", "Shortest pauses"]) {
    check(text.includes(part), `the page says ${part}`);
  }
}

function checkZoom() {
  const timelines = chartsIn("#over-time");
  const first = timelines[0];
  check(timelines.length === 5, "there are three timelines and two heaps");
  check(Math.max(...pausesDrawnIn(first).map((point) => point.y)) === 13.559, "thinning keeps the longest pause");

  for (const [type, ms] of Object.entries({pointerdown: 20, pointermove: 90, pointerup: 170})) {
    const clientX = first.canvas.getBoundingClientRect().left + first.scales.x.getPixelForValue(ms);
    first.canvas.dispatchEvent(new PointerEvent(type, {clientX, bubbles: true}));
  }
  for (const {scales, chartArea} of timelines) {
    check(Math.abs(scales.x.min - 20) < 1 && Math.abs(scales.x.max - 170) < 1, "a drag zooms every timeline");
    check(chartArea.left === first.chartArea.left && chartArea.right === first.chartArea.right, "they line up");
  }
  check(pausesDrawnIn(first).length >= 29, "zooming in shows the pauses apart");
  byId("whole-run").click();
  check(first.scales.x.min === 0 && first.scales.x.max > 1000, "the button shows the whole run");
}

function checkCurvesAndSaving() {
  check(chartsIn("#percentiles")[0].data.datasets.length === 3, "each run has its percentiles");
  check(chartsIn("#utilisation")[0].data.datasets.length === 4, "the run with stalls has a second curve");

  /** @type {string[]} */
  const saved = [];
  HTMLAnchorElement.prototype.click = function () {
    saved.push(this.href);
  };
  for (const button of document.querySelectorAll("h2 button")) /** @type {HTMLElement} */ (button).click();
  check(saved.length === 4 && saved.every((url) => url.startsWith("data:image/png") && url.length > 20000),
    "each section saves a picture");
}

try {
  checkText();
  checkZoom();
  checkCurvesAndSaving();
  document.title = "passed";
} catch (error) {
  document.title = String(error);
}
