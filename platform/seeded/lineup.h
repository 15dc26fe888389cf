#pragma once

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "platform/seeded/player.h"

namespace tenure::platform::seeded {

// The threads that do not have the turn: when each is due, and what it waits for.
class Lineup {
 public:
  void add_ready(Player& player, int64_t due);
  void add_waiting(Player& player, const FutexWord& word, uint32_t expected, int64_t deadline);
  void remove(Player& player);

  Player* first() const;  // Null if nobody will run unless woken.
  Player* longest_waiting_on(const FutexWord& word) const;
  std::vector<Player*> waiting_on_changed_words() const;

 private:
  std::map<std::pair<int64_t, int>, Player*> by_due_time_;
  // Addresses differ from run to run, so their order must never decide anything.
  std::map<std::pair<const FutexWord*, uint64_t>, Player*> by_word_;
  uint64_t next_ticket_ = 0;
};

}  // namespace tenure::platform::seeded
