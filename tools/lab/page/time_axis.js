/** The stretch of time that every timeline shows, and the controls that change it. In milliseconds. */
class TimeAxis {
  /** @param {number} length */
  constructor(length) {
    this.length = length;
    this.from = 0;
    this.to = length;
    /** @type {(() => void)[]} */
    this.listeners = [];
    this.sameScale = /** @type {HTMLInputElement} */ (byId("same-scale"));

    this.sameScale.onchange = () => this.show(this.from, this.to);
    byId("zoom-in").onclick = () => this.zoom(0.5, (this.from + this.to) / 2);
    byId("zoom-out").onclick = () => this.zoom(2, (this.from + this.to) / 2);
    byId("earlier").onclick = () => this.slide(-0.5);
    byId("later").onclick = () => this.slide(0.5);
    byId("whole-run").onclick = () => this.show(0, length);
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  show(from, to) {
    const narrowest = 0.1;
    const width = Math.min(Math.max(to - from, narrowest), this.length);
    this.from = Math.min(Math.max(from, 0), this.length - width);
    this.to = this.from + width;

    const isWhole = width === this.length;
    byId("range").textContent = `${this.format(this.from)} to ${this.format(this.to)}`;
    byId("zoom-out").toggleAttribute("disabled", isWhole);
    byId("whole-run").toggleAttribute("disabled", isWhole);
    byId("earlier").toggleAttribute("disabled", this.from === 0);
    byId("later").toggleAttribute("disabled", this.from === this.length - width);
    for (const listener of this.listeners) listener();
  }

  /**
   * @param {number} factor
   * @param {number} centre
   */
  zoom(factor, centre) {
    this.show(centre - (centre - this.from) * factor, centre + (this.to - centre) * factor);
  }

  /** @param {number} widths */
  slide(widths) {
    const step = (this.to - this.from) * widths;
    this.show(this.from + step, this.to + step);
  }

  /**
   * With as many decimals as the zoom makes visible.
   * @param {number} ms
   */
  format(ms) {
    const [unit, size] = this.length < 2000 ? ["ms", 1] : ["s", 1000];
    const decimals = Math.max(0, Math.ceil(2 - Math.log10((this.to - this.from) / size)));
    return `${Number((ms / size).toFixed(decimals))} ${unit}`;
  }

  /** @returns {Axes[string]} */
  scale() {
    return {
      type: "linear",
      ticks: {includeBounds: false, maxRotation: 0, maxTicksLimit: 12, callback: (ms) => this.format(Number(ms))},
      // Fixed margins keep one moment at one place in all the charts.
      afterFit: (scale) => Object.assign(scale, {paddingLeft: 0, paddingRight: 40}),
    };
  }

  /**
   * Redraws the chart whenever the axis changes, and lets the pointer change the axis from the chart.
   * @param {LineChart} chart
   * @param {() => void} refill
   */
  attach(chart, refill) {
    this.listeners.push(() => {
      Object.assign(axisOf(chart, "x"), {min: this.from, max: this.to});
      refill();
      chart.update();
    });

    const canvas = chart.canvas;
    const selection = element("div", {className: "selection", hidden: true});
    canvas.after(selection);
    /** @type {HTMLElement} */ (canvas.parentElement).classList.add("zoomable");
    const pixelOf = (/** @type {MouseEvent} */ event) => {
      const x = event.clientX - canvas.getBoundingClientRect().left;
      return Math.min(Math.max(x, chart.chartArea.left), chart.chartArea.right);
    };
    const timeAt = (/** @type {number} */ pixel) => Number(chart.scales.x.getValueForPixel(pixel));

    canvas.onpointerdown = (press) => {
      if (press.button !== 0) return;
      const ends = (/** @type {MouseEvent} */ event) => [pixelOf(press), pixelOf(event)].sort((a, b) => a - b);
      window.onpointermove = (move) => {
        const [left, right] = ends(move);
        selection.hidden = false;
        Object.assign(selection.style, {left: `${left}px`, width: `${right - left}px`});
      };
      window.onpointerup = window.onpointercancel = (release) => {
        window.onpointermove = window.onpointerup = window.onpointercancel = null;
        selection.hidden = true;
        const [left, right] = ends(release);
        const shakyClick = 6;
        if (release.type === "pointerup" && right - left > shakyClick) this.show(timeAt(left), timeAt(right));
      };
    };
    canvas.ondblclick = () => this.show(0, this.length);
    canvas.onwheel = (wheel) => {
      if (!wheel.ctrlKey) return; // A pinch on a touchpad sets it too.
      wheel.preventDefault();
      this.zoom(wheel.deltaY > 0 ? 1.25 : 0.8, timeAt(pixelOf(wheel)));
    };
  }
}

/**
 * @param {LineChart} chart
 * @param {string} name
 */
function axisOf(chart, name) {
  return /** @type {object} */ (/** @type {Axes} */ (chart.options.scales)[name]);
}
