// What output/json.cpp puts in the page, and the chart library's global.

declare const Chart: typeof import("chart.js").Chart;

type Point = {x: number, y: number, note?: string};
type LineChart = import("chart.js").Chart<"line", Point[]>;
type Line = import("chart.js").ChartDataset<"line", Point[]>;
type LineOptions = import("chart.js").ChartOptions<"line">;
type Axes = NonNullable<LineOptions["scales"]>;

interface Durations {
  count: number;
  total_ms: number | null;
  median_ms: number | null;
  p99_ms: number | null;
  longest_ms: number | null;
}

interface PackedEvents {
  steps_us: number[];
  us: number[];
  labels: number[];
}

interface EventLabel {
  kind: string;
  cause: string;
  family: "young" | "full" | "other";
}

interface Timeline {
  labels: EventLabel[];
  pauses: PackedEvents;
  concurrent: PackedEvents;
  stalls: PackedEvents;
  heap: {steps_us: number[], kb: number[]};
}

type UtilisationCurve = {window_ms: number, percent: number}[];

interface Run {
  name: string;
  collector: string | null;
  failure: string | null;
  pauses: Durations & {by_cause: (Durations & {kind: string, cause: string})[]};
  stalls: Durations;
  relocation_stalls: Durations;
  concurrent: Durations;
  safepoints: Durations;
  wall_ms: number | null;
  peak_heap_mb: number | null;
  heap_capacity_mb: number | null;
  mmu: UtilisationCurve;
  mmu_with_stalls: UtilisationCurve;
  percentiles: {nines: number, ms: number}[];
  timeline: Timeline | null;
  notes: string[];
  unread_lines: {count: number, first: {place: string, text: string}[]};
}

interface FigureTable {
  title: string;
  columns: {title: string, meaning: string}[];
  rows: {name: string, failure: string, cells: {text: string, best: boolean}[]}[];
}

interface LabReport {
  subject: string;
  warnings: string[];
  findings: {topic: string, text: string}[];
  tables: FigureTable[];
  runs: Run[];
}
