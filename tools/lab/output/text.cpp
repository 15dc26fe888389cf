#include <fmt/format.h>

#include <algorithm>

#include "tools/lab/figures/findings.h"
#include "tools/lab/output/formats.h"
#include "tools/lab/output/table.h"

namespace tenure::lab {
namespace {

constexpr size_t kParagraphWidth = 100;

std::string paragraph(std::string_view text) {
  std::string wrapped;
  for (std::string_view indent; !text.empty(); indent = "  ") {
    size_t end = text.size() <= kParagraphWidth ? text.npos : text.rfind(' ', kParagraphWidth - indent.size());
    wrapped += fmt::format("{}{}\n", indent, printable(text.substr(0, end)));
    text.remove_prefix(end == text.npos ? text.size() : end + 1);
  }
  return wrapped;
}

std::string draw_table(const Table& table, size_t name_width) {
  std::string heading = fmt::format("{:{}}", table.title, name_width);
  std::vector<size_t> widths;
  for (const Column* column : table.columns) {
    size_t width = column->title.size();
    for (const Row& row : table.rows)
      width = std::max(width, row.cells.empty() ? 0 : row.cells[widths.size()].text.size());
    widths.push_back(width);
    heading += fmt::format("  {:>{}} ", column->title, width);
  }
  heading.pop_back();

  std::string text = fmt::format("{}\n{:-<{}}\n", heading, "", heading.size());
  for (const Row& row : table.rows) {
    text += fmt::format("{:{}}", printable(row.run->name), name_width);
    if (row.cells.empty()) text += "  failed: " + printable(row.run->failure);
    for (size_t i = 0; i < row.cells.size(); ++i) {
      text += fmt::format("  {:>{}}{}", row.cells[i].text, widths[i], row.cells[i].is_best ? '*' : ' ');
    }
    if (text.ends_with(' ')) text.pop_back();
    text += '\n';
  }
  return text + '\n';
}

std::string notes_on(const Run& run) {
  std::string text;
  for (const std::string& note : run.log.notes) text += paragraph(fmt::format("{}: {}", run.name, note));
  if (run.log.unread_count == 0) return text;
  text += paragraph(fmt::format("{}: GC lines that were not understood, and are not in the figures: {}.", run.name,
                                run.log.unread_count));
  for (const UnreadLine& line : run.log.first_unread) {
    text += fmt::format("  {}: {}\n", printable(line.place), printable(line.text));
  }
  return text;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string safe(text);
  std::ranges::replace_if(
      safe, [](unsigned char c) { return c < ' ' || c == 0x7F; }, '?');
  return safe;
}

std::string to_text(const Report& report) {
  size_t name_width = 6;
  for (const Run& run : report.runs) name_width = std::max(name_width, run.is_shown ? run.name.size() : 0);

  std::string text = report.subject.empty() ? "" : printable(report.subject) + "\n\n";
  bool has_best = false;
  for (const Table& table : lay_out_tables(report.runs)) {
    text += draw_table(table, name_width);
    for (const Row& row : table.rows) has_best |= std::ranges::any_of(row.cells, &Cell::is_best);
  }
  if (has_best) text += "* best    - not known    MMU: the program's share of its worst window of that length\n\n";
  for (const Finding& finding : find_winners(report.runs)) text += paragraph(finding.topic + ": " + finding.text);

  std::string notes;
  for (const std::string& warning : report.warnings) notes += paragraph("Warning: " + warning);
  for (const Run& run : report.runs) notes += run.is_shown ? notes_on(run) : "";
  return text + (notes.empty() || text.ends_with("\n\n") ? "" : "\n") + notes;
}

}  // namespace tenure::lab
