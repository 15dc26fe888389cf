#include "tools/lab/compare/settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <iomanip>
#include <sstream>

#include "tools/lab/error.h"

namespace tenure::lab {
namespace {

struct Collector {
  std::string_view name;
  std::string_view title;
  std::string_view flag;
  bool is_default;
  bool is_in_hotspot;  // In some version of it.
};

constexpr Collector kCollectors[] = {
    {"serial", "Serial", "-XX:+UseSerialGC", true, true},
    {"parallel", "Parallel", "-XX:+UseParallelGC", true, true},
    {"marksweep", "MarkSweep", "-XX:+UseMarkSweepGC", false, false},
    {"cms", "CMS", "-XX:+UseConcMarkSweepGC", true, true},
    {"z", "ZGC", "-XX:+UseZGC", true, true},
};

struct FlagSet {
  std::string name;
  std::vector<std::string> flags;
};

const Collector& collector_named(const std::string& name) {
  const Collector* found = std::ranges::find(kCollectors, name, &Collector::name);
  if (found != std::end(kCollectors)) return *found;
  throw Error(fmt::format("--gc {}: no such collector. Choose from {}", name, fmt::join(collector_names(), ", ")));
}

FlagSet parse_flag_set(const std::string& text) {
  size_t equals = text.find('=');
  if (equals == text.npos || equals == 0 || text.starts_with('-')) {
    throw Error(fmt::format("--flags {}: give the set a name, as in --flags 'small=-Xmn2m -XX:SurvivorRatio=4'", text));
  }
  FlagSet set{text.substr(0, equals), {}};
  std::istringstream words(text.substr(equals + 1));
  for (std::string flag; words >> std::quoted(flag);) set.flags.push_back(flag);
  return set;
}

void check_heap(const std::string& heap) {
  size_t unit = heap.find_first_not_of("0123456789");
  if (unit != 0 && unit != heap.npos && unit + 1 == heap.size() && heap.find_first_of("kKmMgG") == unit) return;
  throw Error(fmt::format("--heap {}: give a size and its unit, as in 64m or 1g", heap));
}

void check_options(const JavaArguments& java, const Choices& choices) {
  for (const std::string& option : java.options) {
    if (std::ranges::count(kCollectors, option, &Collector::flag) > 0 || option == "-XX:+UseG1GC") {
      throw Error(fmt::format("leave {} out of the java arguments, and choose collectors with --gc", option));
    }
    if (!choices.heaps.empty() && (option.starts_with("-Xmx") || option.starts_with("-Xms"))) {
      throw Error(fmt::format("{} would override --heap: leave one of them out", option));
    }
  }
}

Setting combine(const Collector& collector, const std::string& heap, const FlagSet& set, const Vm& vm,
                size_t vm_index) {
  Setting setting{std::string(collector.name), vm_index, std::string(collector.title), heap, {}};
  if (vm.hotspot_version > 0) {
    setting.name = fmt::format("hotspot{} {}", vm.hotspot_version, setting.name);
    setting.flags.emplace_back("-XX:+UnlockExperimentalVMOptions");  // For ZGC before JDK 15.
  }
  setting.flags.emplace_back(collector.flag);
  if (!set.name.empty()) setting.name += " " + set.name;
  if (!heap.empty()) setting.flags.insert(setting.flags.end(), {"-Xms" + heap, "-Xmx" + heap});
  setting.flags.insert(setting.flags.end(), set.flags.begin(), set.flags.end());
  return setting;
}

}  // namespace

std::string Vm::name() const { return hotspot_version > 0 ? fmt::format("HotSpot {}", hotspot_version) : "tenure"; }

std::vector<std::string> Vm::log_flags(const std::string& path) const {
  if (hotspot_version == 8) return {"-Xloggc:" + path, "-XX:+PrintGCDetails", "-XX:+PrintGCTimeStamps"};
  return {fmt::format("-Xlog:gc*:file=\"{}\"::filecount=0", path)};
}

std::vector<std::string> collector_names() {
  std::vector<std::string> names;
  for (const Collector& collector : kCollectors) names.emplace_back(collector.name);
  return names;
}

std::vector<std::string> default_collectors() {
  std::vector<std::string> names = collector_names();
  std::erase_if(names, [](const std::string& name) { return !collector_named(name).is_default; });
  return names;
}

std::vector<Setting> combine_settings(const Choices& choices, const std::vector<Vm>& vms, const JavaArguments& java) {
  check_options(java, choices);
  std::ranges::for_each(choices.heaps, check_heap);
  std::vector<std::string> heaps = choices.heaps;
  if (heaps.empty()) heaps.emplace_back();
  std::vector<FlagSet> sets(std::max<size_t>(choices.flag_sets.size(), 1));
  std::ranges::transform(choices.flag_sets, sets.begin(), parse_flag_set);

  std::vector<Setting> settings;
  for (const std::string& heap : heaps) {
    for (const std::string& name : choices.collectors) {
      const Collector& collector = collector_named(name);
      for (const FlagSet& set : sets) {
        for (size_t vm = 0; vm < vms.size(); ++vm) {
          if (vms[vm].hotspot_version > 0 && !collector.is_in_hotspot) continue;
          Setting setting = combine(collector, heap, set, vms[vm], vm);
          if (heaps.size() > 1) setting.name += " " + heap;
          if (std::ranges::count(settings, setting.name, &Setting::name) > 0) {
            throw Error(fmt::format("'{}' is asked for twice. To repeat a run, use --runs", setting.name));
          }
          settings.push_back(std::move(setting));
        }
      }
    }
  }
  return settings;
}

}  // namespace tenure::lab
