// The charts that have a line for each run.

/**
 * A logarithmic axis of times, with a tick at each power of ten.
 * @param {string} title
 * @param {number[]} times
 * @returns {Axes[string]}
 */
function logarithmicTimeScale(title, times) {
  const first = Math.floor(Math.log10(Math.min(...times)));
  const last = Math.max(Math.ceil(Math.log10(Math.max(...times))), first + 1);
  const ticks = Array.from({length: last - first + 1}, (_, i) => ({value: 10 ** (first + i)}));
  return {
    type: "logarithmic", title: axisTitle(title), min: 10 ** first, max: 10 ** last,
    afterBuildTicks: (scale) => Object.assign(scale, {ticks}),
    ticks: {maxRotation: 0, callback: (ms) => formatTime(Number(ms))},
  };
}

/**
 * @param {string} label
 * @param {number} runIndex
 * @param {Point[]} data
 * @returns {Line}
 */
function curve(label, runIndex, data) {
  const markEvery = 10;
  const isMarked = (/** @type {number} */ i) => i === data.length - 1 || i % markEvery === (runIndex * 3) % markEvery;
  return {...styleOfRun(runIndex), label, data, clip: 8, pointRadius: ({dataIndex}) => isMarked(dataIndex) ? 5 : 0};
}

/**
 * @param {string} id
 * @param {string} description
 * @param {Line[]} allLines
 * @param {(points: Point[]) => Axes} axesFor
 */
function addCurves(id, description, allLines, axesFor) {
  const lines = allLines.filter((line) => line.data.length > 0);
  if (lines.length === 0) return;
  const axes = axesFor(lines.flatMap((line) => line.data));
  addChart(byId(id), {height: 440 + 12 * lines.length, description, lines, axes, hasLegend: true});
}

/** @param {Run[]} runs */
function addPercentiles(runs) {
  const shortestLogged = 0.001;
  const percent = (/** @type {number} */ nines) => `${significant(100 - 100 / 10 ** nines, 2 + Math.floor(nines))}%`;
  const lines = runs.map((run, i) => curve(run.name, i, run.percentiles.map(({nines, ms}) => (
    {x: nines, y: Math.max(ms, shortestLogged), note: `${run.name}: ${formatTime(ms)} at ${percent(nines)}`}))));
  addCurves("percentiles", "Pause times by percentile", lines, (points) => {
    const max = Math.ceil(Math.max(1, ...points.map((point) => point.x)));
    const ticks = Array.from({length: max + 1}, (_, value) => ({value}));
    if (max < 4) ticks.splice(1, 0, {value: Math.log10(2)});
    return {
      x: {type: "linear", title: axisTitle("Share of the pauses"), min: 0, max,
        afterBuildTicks: (scale) => Object.assign(scale, {ticks}),
        ticks: {maxRotation: 0, callback: (nines) => percent(Number(nines))}},
      y: logarithmicTimeScale("Pause", points.map((point) => point.y)),
    };
  });
}

/** @param {Run[]} runs */
function addUtilisation(runs) {
  const lineOf = (/** @type {string} */ name, /** @type {number} */ i, /** @type {UtilisationCurve} */ windows) =>
    curve(name, i, windows.map(({window_ms: x, percent: y}) => (
      {x, y, note: `${name}: ${significant(y)}% of the worst ${formatTime(x)}`})));
  const lines = runs.flatMap((run, i) => [
    lineOf(run.name, i, run.mmu),
    {...lineOf(`${run.name}, counting stalls`, i, run.mmu_with_stalls), borderDash: [2, 4], backgroundColor: "white",
      pointBorderWidth: 2},
  ]);
  addCurves("utilisation", "Minimum mutator utilisation by window", lines, (points) => ({
    x: logarithmicTimeScale("Length of the stretch", points.map((point) => point.x)),
    y: {type: "linear", title: axisTitle("The program's share"), min: 0, max: 100,
      ticks: {stepSize: 20, callback: (share) => `${share}%`}},
  }));
}
