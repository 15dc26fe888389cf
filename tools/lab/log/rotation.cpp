#include "tools/lab/log/rotation.h"

#include <sys/stat.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "tools/lab/error.h"
#include "tools/lab/log/read_log.h"

namespace tenure::lab {
namespace {

struct Piece {
  size_t argument;
  LogOpening opening;
  double modified;
};
using Pieces = std::vector<Piece>;

std::string_view without_rotation_suffix(std::string_view path) {
  for (std::string_view suffix : {".gz", ".current"}) {
    if (path.ends_with(suffix)) path.remove_suffix(suffix.size());
  }
  size_t dot = path.find_last_not_of("0123456789");
  return dot != path.npos && dot + 1 < path.size() && path[dot] == '.' ? path.substr(0, dot) : path;
}

// Nothing for what cannot be read twice, such as a pipe, or at all. It becomes a run of its own.
std::optional<Piece> inspect_piece(const std::string& path, size_t argument) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  try {
    return Piece{argument, read_opening(path), status.st_mtim.tv_sec + status.st_mtim.tv_nsec / 1e9};
  } catch (const Error&) {
    return std::nullopt;
  }
}

// File numbers wrap around, so they say nothing of order.
std::vector<Pieces> split_into_runs(Pieces family) {
  auto starts_vm = [](const Piece& piece) { return piece.opening.starts_vm; };
  bool several = std::ranges::count_if(family, starts_vm) > 1;
  std::ranges::stable_sort(family, {}, &Piece::modified);
  std::vector<Pieces> runs;
  for (const Piece& piece : family) {
    if (runs.empty() || (several && starts_vm(piece))) runs.emplace_back();
    runs.back().push_back(piece);
  }
  for (Pieces& run : runs) {
    std::ranges::stable_sort(run, {}, [&](const Piece& piece) {
      return std::tuple(!starts_vm(piece), !piece.opening.position, piece.opening.position);
    });
  }
  return runs;
}

}  // namespace

std::vector<LogFiles> group_rotated_files(const std::vector<std::string>& paths) {
  std::map<size_t, LogFiles> runs;  // By their first argument.
  std::map<std::string_view, Pieces> families;
  for (size_t i = 0; i < paths.size(); ++i) {
    bool is_repeat = std::ranges::find(paths, paths[i]) != paths.begin() + i;
    if (std::optional<Piece> piece = is_repeat ? std::nullopt : inspect_piece(paths[i], i)) {
      families[without_rotation_suffix(paths[i])].push_back(*piece);
    } else {
      runs[i] = {paths[i], {paths[i]}};
    }
  }
  for (const auto& [stem, family] : families) {
    std::vector<Pieces> split = split_into_runs(family);
    for (const Pieces& run : split) {
      LogFiles& files = runs[std::ranges::min(run, {}, &Piece::argument).argument];
      for (const Piece& piece : run) files.paths.push_back(paths[piece.argument]);
      files.name = split.size() == 1 && run.size() > 1 ? std::string(stem) : files.paths.back();
    }
  }
  std::vector<LogFiles> ordered;
  ordered.reserve(runs.size());
  for (auto& [argument, files] : runs) ordered.push_back(std::move(files));
  return ordered;
}

}  // namespace tenure::lab
