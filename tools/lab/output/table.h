#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/lab/figures/run.h"

namespace tenure::lab {

enum class Unit { kCount, kMilliseconds, kPercent, kMegabytes, kMegabytesPerSecond };
enum class Best { kNeither, kLowest, kHighest };

// One figure of every run. The terminal, the CSV and the page all take their columns from here.
struct Column {
  std::string_view table;  // Empty for those that only the CSV has.
  std::string_view key;
  std::string_view title;
  std::string_view meaning;
  Unit unit;
  Best best;
  Figure (*value)(const Run&);
};

std::span<const Column> all_columns();

struct Cell {
  std::string text;
  bool is_best = false;
};

struct Row {
  const Run* run;
  std::vector<Cell> cells;  // None for a run that failed.
};

struct Table {
  std::string_view title;
  std::vector<const Column*> columns;  // Those in which some run has a figure.
  std::vector<Row> rows;
};

std::vector<Table> lay_out_tables(const std::vector<Run>& runs);

}  // namespace tenure::lab
