#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "gc/cms/events.h"
#include "gc/options.h"

namespace tenure::gc {

// A cycle races the program: it must free memory before the old generation fills. Starting early wastes processor time
// and starting late ends in a concurrent mode failure. This decides, from measured rates, when to start and how many
// workers to use. Not thread-safe.
class Pacer {
 public:
  struct Occupancy {
    size_t used = 0, capacity = 0;
    size_t headroom = 0;  // What may still be allocated before a young collection would be refused.
  };

  // How fast one worker gets through the heap, in one phase.
  class Speed {
   public:
    explicit Speed(double first_guess) : bytes_per_nano_(first_guess) {}
    void note(size_t bytes, int64_t worker_nanos);
    double nanos_for(size_t bytes) const { return static_cast<double>(bytes) / bytes_per_nano_; }

   private:
    double bytes_per_nano_;
  };

  Pacer(const Options& options, uint32_t most_workers) : options_(options), most_workers_(most_workers) {}

  void note_allocation(size_t allocated_ever, int64_t now);
  void note_cycle(int64_t working_nanos);

  std::optional<CmsEvent::Start::Reason> reason_to_start(const Occupancy& old) const;
  CmsEvent::Start explain(CmsEvent::Start::Reason reason, const Occupancy& old) const;
  // The fewest that would do this much of one worker's work in time.
  uint32_t workers_for(double worker_nanos, size_t headroom) const;

 private:
  double nanos_until_full(size_t headroom) const;

  const Options& options_;
  const uint32_t most_workers_;
  size_t last_allocated_ = 0;
  std::optional<int64_t> last_sample_time_;
  double allocated_per_nano_ = 0, cycle_nanos_ = 0;
};

}  // namespace tenure::gc
