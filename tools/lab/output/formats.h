#pragma once

#include <string>
#include <string_view>

#include "tools/lab/figures/run.h"

namespace tenure::lab {

std::string to_text(const Report& report);  // For a terminal.
std::string to_csv(const Report& report);
std::string to_json(const Report& report);
std::string to_html(const Report& report);

// With control characters replaced, so that a log cannot give orders to a terminal.
std::string printable(std::string_view text);

}  // namespace tenure::lab
