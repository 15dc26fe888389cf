#include <fmt/core.h>

#include "tools/lab/output/formats.h"
#include "tools/lab/output/table.h"

namespace tenure::lab {
namespace {

// Quoted as RFC 4180 says. An apostrophe keeps a spreadsheet from running the text as a formula.
std::string text_cell(std::string_view text) {
  std::string cell = printable(text);
  size_t first = cell.find_first_not_of(' ');
  if (first != cell.npos && std::string_view("=+-@").find(cell[first]) != cell.npos) cell.insert(cell.begin(), '\'');
  if (cell.find_first_of("\",;") == cell.npos) return cell;
  std::string quoted = "\"";
  for (char c : cell) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

}  // namespace

std::string to_csv(const Report& report) {
  std::string csv = "name,collector,repeat";
  for (const Column& column : all_columns()) csv += fmt::format(",{}", column.key);
  csv += ",unread_lines,failure,notes\r\n";

  for (const Run& run : report.runs) {
    csv += fmt::format("{},{},{}", text_cell(run.name), text_cell(run.log.collector), run.repeat);
    for (const Column& column : all_columns()) {
      Figure value = column.value(run);
      csv += value ? fmt::format(",{:.{}f}", *value, column.unit == Unit::kCount ? 0 : 3) : ",";
    }
    std::string notes;
    for (const std::string& note : run.log.notes) notes.append(notes.empty() ? "" : " ").append(note);
    csv += fmt::format(",{},{},{}\r\n", run.log.unread_count, text_cell(run.failure), text_cell(notes));
  }
  return csv;
}

}  // namespace tenure::lab
