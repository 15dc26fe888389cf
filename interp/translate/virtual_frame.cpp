#include "interp/translate/virtual_frame.h"

#include <algorithm>

namespace tenure::interp {

void VirtualFrame::push(Operand operand, int slots) {
  if (slots > 0) slots_.push_back(operand);
  if (slots > 1) slots_.emplace_back();
}

Operand VirtualFrame::pop(int slots) {
  const Operand operand = slots_[slots_.size() - slots];
  slots_.resize(slots_.size() - slots);
  return operand;
}

// Every shuffle that keeps anything copies the top few slots to beneath the ones it takes. Swap then pops.
void VirtualFrame::shuffle(classfile::Shuffle shuffle) {
  const size_t first = slots_.size() - shuffle.taken;
  const size_t copied = shuffle.left == "10" ? 1 : shuffle.left.size() - shuffle.taken;
  if (shuffle.left.empty()) return slots_.resize(first);

  const size_t end = slots_.size();
  slots_.resize(end + copied);
  if (copied == static_cast<size_t>(shuffle.taken)) {
    std::copy_n(&slots_[first], copied, &slots_[end]);
    return;
  }
  const auto relocate = [&](size_t to, size_t from) {
    slots_[to] = slots_[from];
    if (slots_[to].kind == Operand::Kind::kRegister && slots_[to].where >= first) send_home(to, to + 1);
  };
  for (size_t from = end; from-- > first;) relocate(from + copied, from);
  for (size_t i = 0; i < copied; ++i) relocate(first + i, end + i);
  slots_.resize(first + shuffle.left.size());
}

Register VirtualFrame::register_of(Register home) {
  if (slots_[home].is_constant()) send_home(home, home + 1);
  return slots_[home].where;
}

void VirtualFrame::copy(Register to, const Operand& from) {
  if (from.kind == Operand::Kind::kConstant) builder_.add_constant(to, from.value);
  if (from.kind == Operand::Kind::kRegister) builder_.add_move(to, from.where);
}

void VirtualFrame::send_home(Register first, Register end) {
  for (Register home = first; home < end; ++home) {
    Operand& operand = slots_[home];
    if (operand.kind == Operand::Kind::kNothing) continue;
    copy(home, operand);
    operand.kind = Operand::Kind::kRegister;
    operand.where = home;
  }
}

bool VirtualFrame::is_borrowed(Register local, int slots) const {
  return std::any_of(slots_.begin() + local + slots, slots_.end(),
                     [&](const Operand& operand) { return operand.is_in(local) || operand.is_in(local + slots - 1); });
}

// A long also covers the next local, which then stops being a root.
void VirtualFrame::end_borrowing(Register local, int slots) {
  for (Register home = local + slots; home < top(); ++home) {
    if (slots_[home].is_in(local) || slots_[home].is_in(local + slots - 1)) send_home(home, home + 1);
  }
}

void VirtualFrame::assign(Register local, int slots, const Operand& value) {
  if (!value.is_in(local)) {
    end_borrowing(local, slots);
    copy(local, value);
  }
  slots_[local] = Operand::in(local, value.reference);
  slots_[local].non_null = value.non_null;
  if (slots > 1) slots_[local + 1] = {};
}

std::span<const uint64_t> VirtualFrame::root_map() {
  root_map_.clear();
  for (size_t first = 0; first < slots_.size(); first += 64) {
    uint64_t word = 0;
    for (size_t home = first; home < std::min(first + 64, slots_.size()); ++home) {
      word |= uint64_t{slots_[home].reference && slots_[home].is_in(home)} << (home - first);
    }
    root_map_.push_back(word);
  }
  while (!root_map_.empty() && root_map_.back() == 0) root_map_.pop_back();
  return root_map_;
}

}  // namespace tenure::interp
