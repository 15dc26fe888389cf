#include "platform/seeded/lineup.h"

#include <algorithm>

#include "platform/futex.h"

namespace tenure::platform::seeded {

void Lineup::add_ready(Player& player, int64_t due) {
  player.due = due;
  by_due_time_[{due, player.number}] = &player;
}

void Lineup::add_waiting(Player& player, const FutexWord& word, uint32_t expected, int64_t deadline) {
  player.word = &word;
  player.expected = expected;
  player.wait_ticket = next_ticket_++;
  by_word_[{&word, player.wait_ticket}] = &player;
  // A jump of centuries would overflow the clocks.
  if (deadline < kNoDeadline / 2) add_ready(player, deadline);
}

void Lineup::remove(Player& player) {
  by_due_time_.erase({player.due, player.number});
  if (player.word != nullptr) by_word_.erase({std::exchange(player.word, nullptr), player.wait_ticket});
}

Player* Lineup::first() const { return by_due_time_.empty() ? nullptr : by_due_time_.begin()->second; }

Player* Lineup::longest_waiting_on(const FutexWord& word) const {
  const auto found = by_word_.lower_bound({&word, 0});
  return found != by_word_.end() && found->first.first == &word ? found->second : nullptr;
}

std::vector<Player*> Lineup::waiting_on_changed_words() const {
  std::vector<Player*> found;
  for (const auto& [key, player] : by_word_) {
    if (*player->word != player->expected) found.push_back(player);
  }
  std::sort(found.begin(), found.end(), [](const Player* a, const Player* b) { return a->number < b->number; });
  return found;
}

}  // namespace tenure::platform::seeded
