#pragma once

#include <string>
#include <string_view>
#include <vector>

// Arguments that come as text, from an @file or an environment variable, and are split as java splits them.
namespace tenure::vm {

// White space separates arguments, quotes of either kind group, and # starts a comment. Between quotes a backslash
// escapes, or joins the next line; elsewhere it is an ordinary character. The end of a line closes an open quote.
std::vector<std::string> split_argument_file(std::string_view text);
std::vector<std::string> read_argument_file(const std::string& path);  // Throws UsageError.

// Only white space and quotes are special. Throws UsageError, naming the variable, if a quote stays open.
std::vector<std::string> split_variable(std::string_view name, std::string_view text);

}  // namespace tenure::vm
