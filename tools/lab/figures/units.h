#pragma once

#include <string>

namespace tenure::lab {

std::string format_amount(double value);  // Three digits that matter, or all of the whole ones: 0.007, 12.3, 4567.
std::string format_time(double ms);       // "0.007 ms", "12.3 ms", "4.57 s"

}  // namespace tenure::lab
