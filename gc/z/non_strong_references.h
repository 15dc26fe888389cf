#pragma once

#include <atomic>

#include "gc/parts/progress_signal.h"
#include "gc/parts/reference_processor.h"
#include "gc/z/marker.h"

namespace tenure::gc::z {

// Runs the shared ReferenceProcessor beside the program.
//
// From the end of marking until a dead object's slots have been cleared, the program could read one of them and bring
// the object back. So during that time the barrier for weak loads gives null for anything unmarked.
class NonStrongReferences final : public Tracer {
 public:
  explicit NonStrongReferences(Parts& parts) : parts_(parts) {}

  void begin(Marker& finished);  // In the pause that ends marking.
  void process(ReferenceProcessor& processor, RootTable::Scope weak_roots);

  bool is_processing() const { return marker_ != nullptr; }
  const Marker* finished_marker() const { return marker_; }
  Object* read_unless_dead(ColouredSlot* slot);

  Object* read(AnySlot* slot) const override;

 private:
  Object* survivor(Object* object) override { return marker_.load()->is_dead(object) ? nullptr : object; }
  void keep_alive(AnySlot* slot) override;
  void finish_tracing() override;
  void write(AnySlot* slot, Object* value) const override;
  void update(AnySlot* /*slot*/, Object* /*survivor*/) const override {}  // read() has healed it.

  bool outlasts_finalization(ColouredSlot* slot) const;

  Parts& parts_;
  std::atomic<Marker*> marker_{nullptr};
  std::atomic<bool> may_revive_{false};   // Objects that await finalization have yet to be marked.
  std::atomic<bool> is_reviving_{false};  // Some of them may be marked already.
  ProgressSignal revived_;
};

}  // namespace tenure::gc::z
