/** @param {LabReport} report */
function addWords(report) {
  byId("subject").textContent = report.subject;
  if (report.subject) document.title += `: ${report.subject}`;
  for (const warning of report.warnings) byId("warnings").append(element("p", {className: "note"}, warning));
  for (const {topic, text} of report.findings) byId("findings").append(...definition(topic, text));
}

/** @param {FigureTable} figures */
function addFigureTable({title, columns, rows}) {
  const headings = columns.map((column) => element("th", {scope: "col", title: column.meaning}, column.title));
  const cellsOf = (/** @type {FigureTable["rows"][0]} */ row) => row.failure ?
    [element("td", {className: "words failure", colSpan: columns.length}, `Failed: ${row.failure}`)] :
    row.cells.map((cell) => element("td", {className: cell.best ? "best" : ""}, cell.text));
  byId("tables").append(table([element("th", {scope: "col"}, title), ...headings],
    rows.map((row) => [element("th", {scope: "row"}, row.name), ...cellsOf(row)])));
  for (const column of columns) byId("meanings").append(...definition(column.title, column.meaning));
}

/** @param {Run} run */
function addNotes({name, notes, unread_lines: unread}) {
  const add = (/** @type {(Node | string)[]} */ ...content) =>
    byId("notes").append(element("div", {className: "note"}, element("strong", {}, `${name}: `), ...content));
  for (const note of notes) add(note);
  if (unread.count === 0) return;
  add(`GC lines that were not understood, and are not in the figures: ${unread.count}.`,
    ...unread.first.map((line) => element("pre", {}, `${line.place}: ${line.text}`)));
}

/**
 * @param {Run} run
 * @param {boolean} open
 */
function addCauses(run, open) {
  const apart = [
    {...run.stalls, kind: "Allocation stalls"}, {...run.relocation_stalls, kind: "Relocation stalls"},
    {...run.concurrent, kind: "Concurrent phases"},
  ].map((group) => ({...group, cause: "Not pauses"}));
  const rows = [...run.pauses.by_cause, ...apart].filter((group) => group.count > 0).map((group) => [
    element("th", {scope: "row"}, group.kind),
    element("td", {className: "words"}, group.cause),
    element("td", {}, String(group.count)),
    ...[group.total_ms, group.median_ms, group.p99_ms, group.longest_ms].map((ms) => element("td", {}, formatTime(ms))),
  ]);
  if (rows.length === 0) return;
  const headings = ["Kind", "Cause", "Count", "Total", "Median", "p99", "Longest"].map(
    (title) => element("th", {scope: "col", className: title === "Cause" ? "words" : ""}, title));
  const summary = element("summary", {}, run.name, run.collector ? ` (${run.collector})` : "");
  byId("causes").append(element("details", {open}, summary, table(headings, rows)));
}

/** @param {LabReport} report */
function showReport(report) {
  addWords(report);
  report.tables.forEach(addFigureTable);
  report.runs.forEach(addNotes);
  for (const run of report.runs) addCauses(run, report.runs.length <= 4);
  byId("causes").hidden = byId("causes").querySelector("table") === null;
  addTimelines(report.runs);
  const measured = report.runs.filter((run) => run.pauses.total_ms !== null);
  addPercentiles(measured);
  addUtilisation(measured);
  for (const id of ["timeline", "occupancy", "percentiles", "utilisation"]) addSaveButton(byId(id));
}

showReport(JSON.parse(byId("data").textContent || ""));
