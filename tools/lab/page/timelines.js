// A run may have millions of events. At each zoom, those in view are thinned to a few for each column of the chart,
// keeping the extremes, so the chart library never sees more than a few thousand points.
const COLUMNS = 500;
const AXIS_WIDTH = 110;
const GAP = {x: NaN, y: NaN};

/** @type {Record<EventLabel["family"], Omit<Line, "data">>} */
const PAUSE_STYLES = {
  young: {label: "Young pause", borderColor: COLOURS.blue, backgroundColor: COLOURS.blue, pointStyle: "circle"},
  full: {label: "Full pause", borderColor: COLOURS.vermilion, backgroundColor: COLOURS.vermilion,
    pointStyle: "triangle"},
  other: {label: "Other pause", borderColor: COLOURS.black, backgroundColor: COLOURS.black, pointStyle: "rectRot"},
};

/** @param {number[]} steps */
function timesFrom(steps) {
  const times = new Float64Array(steps.length);
  for (let i = 0, sum = 0; i < steps.length; i++) times[i] = (sum += steps[i]) / 1000;
  return times;
}

/**
 * @param {Float64Array} times
 * @param {number} time
 */
function firstAtOrAfter(times, time) {
  let low = 0;
  for (let high = times.length; low < high;) {
    const middle = (low + high) >> 1;
    if (times[middle] < time) low = middle + 1;
    else high = middle;
  }
  return low;
}

class Events {
  /**
   * @param {PackedEvents} packed
   * @param {EventLabel[]} labels
   * @param {TimeAxis} axis
   */
  constructor(packed, labels, axis) {
    this.starts = timesFrom(packed.steps_us);
    this.packed = packed;
    this.labels = labels;
    this.axis = axis;
    this.longest = packed.us.reduce((most, us) => Math.max(most, us), 0) / 1000;
  }

  /** @param {number} i */
  ms(i) {
    return this.packed.us[i] / 1000;
  }

  /** @param {number} i */
  label(i) {
    return this.labels[this.packed.labels[i]];
  }

  /** @param {number} i */
  describe(i) {
    const {kind, cause} = this.label(i);
    return `${kind}${cause && ` (${cause})`}: ${formatTime(this.ms(i))}, at ${this.axis.format(this.starts[i])}`;
  }

  /** @param {(index: number) => void} visit */
  forEachInView(visit) {
    const {from, to} = this.axis;
    for (let i = firstAtOrAfter(this.starts, from - this.longest); this.starts[i] <= to; i++) {
      if (this.starts[i] + this.ms(i) >= from) visit(i);
    }
  }

  /** For each family, an outline of the longest pause in each column. */
  bars() {
    const {from, to} = this.axis;
    const empty = () => new Int32Array(COLUMNS + 1).fill(-1);
    const longest = {young: empty(), full: empty(), other: empty()};
    this.forEachInView((i) => {
      const columns = longest[this.label(i).family];
      const column = Math.max(0, Math.floor((this.starts[i] - from) / (to - from) * COLUMNS));
      if (columns[column] < 0 || this.ms(i) > this.ms(columns[column])) columns[column] = i;
    });
    return (/** @type {EventLabel["family"]} */ family) => [...longest[family]].filter((i) => i >= 0).flatMap((i) => {
      const [left, right, y] = [Math.max(this.starts[i], from), Math.min(this.starts[i] + this.ms(i), to), this.ms(i)];
      return [{x: left, y: 0}, {x: left, y}, {x: (left + right) / 2, y, note: this.describe(i)}, {x: right, y},
        {x: right, y: 0}, {...GAP, x: right}];
    });
  }

  /**
   * Horizontal strokes, joined where they would touch.
   * @param {number} y
   */
  strokes(y) {
    const {from, to} = this.axis;
    const column = (to - from) / COLUMNS;
    /** @type {{left: number, right: number, longest: number, count: number}[]} */
    const joined = [];
    this.forEachInView((i) => {
      const left = Math.max(this.starts[i], from);
      const right = Math.min(Math.max(this.starts[i] + this.ms(i), left + column), to);
      const last = joined[joined.length - 1];
      if (!last || left > last.right) {
        joined.push({left, right, longest: i, count: 1});
        return;
      }
      last.right = Math.max(last.right, right);
      last.count++;
      if (this.ms(i) > this.ms(last.longest)) last.longest = i;
    });
    return joined.flatMap(({left, right, longest, count}) => {
      const note = this.describe(longest) + (count > 1 ? `, the longest of ${count}` : "");
      return [{x: left, y, note}, {x: right, y, note}, {...GAP, x: right}];
    });
  }
}

/**
 * @param {string} unit
 * @returns {Axes[string]}
 */
function heightScale(unit) {
  return {
    type: "linear",
    min: 0,
    ticks: {maxTicksLimit: 5, callback: (value) => `${significant(Number(value), 6)} ${unit}`},
    afterFit: (scale) => Object.assign(scale, {width: AXIS_WIDTH}),
  };
}

/** @param {Run} run */
function titleOf(run) {
  return run.name + (run.failure ? " (failed)" : run.pauses.total_ms === null ? " (pauses not logged)" : "");
}

/**
 * @param {Run} run
 * @param {Timeline} timeline
 * @param {TimeAxis} axis
 * @param {number} longestOfAll
 */
function addPauseTimeline(run, timeline, axis, longestOfAll) {
  const pauses = new Events(timeline.pauses, timeline.labels, axis);
  const kinds = [...new Set(timeline.pauses.labels)].map((i) => timeline.labels[i]);
  const families = [...new Set(kinds.map((kind) => kind.family))].sort().reverse();
  const lanes = [
    {name: "stalled", colour: COLOURS.purple, events: new Events(timeline.stalls, timeline.labels, axis)},
    {name: "concurrent", colour: COLOURS.green, events: new Events(timeline.concurrent, timeline.labels, axis)},
  ].filter((lane) => lane.events.starts.length > 0);

  const [barsHeight, laneHeight, margins] = [110, 28, 80];
  /** @type {Axes} */
  const axes = {x: axis.scale()};
  if (lanes.length > 0) {
    axes.lanes = {
      ...heightScale(""), position: "left", stack: "left", stackWeight: laneHeight * (lanes.length + 0.4),
      min: -0.5, max: lanes.length - 0.1, grid: {display: false},
      afterBuildTicks: (scale) => Object.assign(scale, {ticks: lanes.map((_, value) => ({value}))}),
      ticks: {autoSkip: false, callback: (value) => lanes[Number(value)].name},
    };
  }
  axes.y = {...heightScale("ms"), stack: "left", stackWeight: barsHeight};

  /** @type {Line[]} */
  const lines = [
    ...families.map((family) => ({...PAUSE_STYLES[family], data: [], yAxisID: "y", fill: "origin", borderWidth: 1.5,
      pointRadius: (/** @type {{raw: unknown}} */ {raw}) =>
        raw && /** @type {Point} */ (raw).note ? (family === "full" ? 7 : 3) : 0})),
    ...lanes.map(({name, colour}) => ({label: name === "stalled" ? "Allocation stall" : "Concurrent phase", data: [],
      yAxisID: "lanes", borderColor: colour, backgroundColor: colour, borderWidth: 16, pointRadius: 0,
      pointBorderWidth: 0, pointStyle: "rect"})),
  ];
  const chart = addChart(byId("timeline"), {
    height: barsHeight + laneHeight * lanes.length + margins, title: titleOf(run), lines, axes, hasLegend: true,
    description: `The pauses of ${run.name} over time`,
  });
  axis.attach(chart, () => {
    const barsOf = pauses.bars();
    const points = [...families.map(barsOf), ...lanes.map((lane, y) => lane.events.strokes(y))];
    points.forEach((data, i) => Object.assign(lines[i], {data}));
    Object.assign(axisOf(chart, "y"), {suggestedMax: axis.sameScale.checked ? longestOfAll : undefined});
  });
}

/**
 * The lowest and the highest point of each column, and the points just out of view.
 * @param {Float64Array} times
 * @param {number[]} kb
 * @param {TimeAxis} axis
 */
function occupancyInView(times, kb, axis) {
  const column = (axis.to - axis.from) / COLUMNS;
  const end = Math.min(firstAtOrAfter(times, axis.to) + 1, times.length);
  const kept = [];
  for (let i = Math.max(firstAtOrAfter(times, axis.from) - 1, 0); i < end;) {
    let [low, high] = [i, i];
    for (const limit = times[i] + column; i < end && times[i] <= limit; i++) {
      if (kb[i] < kb[low]) low = i;
      if (kb[i] > kb[high]) high = i;
    }
    kept.push(Math.min(low, high), Math.max(low, high));
  }
  return kept.map((i) => (
    {x: times[i], y: kb[i] / 1024, note: `${significant(kb[i] / 1024)} MB, at ${axis.format(times[i])}`}));
}

/**
 * @param {Run} run
 * @param {Timeline} timeline
 * @param {TimeAxis} axis
 * @param {number} largestOfAll
 */
function addOccupancy(run, timeline, axis, largestOfAll) {
  const times = timesFrom(timeline.heap.steps_us);
  /** @type {Line} */
  const line = {data: [], borderColor: COLOURS.blue, backgroundColor: `${COLOURS.sky}44`, fill: "origin",
    borderWidth: 2, borderJoinStyle: "bevel", pointRadius: 0};
  const chart = addChart(byId("occupancy"), {
    height: 180, title: run.name, lines: [line], axes: {x: axis.scale(), y: heightScale("MB")}, hasLegend: false,
    description: `The heap occupancy of ${run.name} over time`,
  });
  axis.attach(chart, () => {
    line.data = occupancyInView(times, timeline.heap.kb, axis);
    Object.assign(axisOf(chart, "y"), {suggestedMax: axis.sameScale.checked ? largestOfAll : undefined});
  });
}

/** @param {Run[]} runs */
function addTimelines(runs) {
  const most = (/** @type {(run: Run) => number | null} */ figure) =>
    Math.max(0, ...runs.map((run) => (run.timeline && figure(run)) || 0));
  const axis = new TimeAxis(most((run) => run.wall_ms) || 1);
  const longest = most((run) => run.pauses.longest_ms);
  const largest = most((run) => run.peak_heap_mb);
  for (const run of runs) {
    if (!run.timeline) continue;
    const events = run.pauses.count + run.stalls.count + run.concurrent.count;
    if (events > 0) addPauseTimeline(run, run.timeline, axis, longest);
    if (run.timeline.heap.kb.length > 0) addOccupancy(run, run.timeline, axis, largest);
  }
  axis.show(0, axis.length);
  byId("over-time").hidden = axis.listeners.length === 0;
}
