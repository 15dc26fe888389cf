// The scheduler of a seeded run. Threads are real, but only the one that has the turn runs, and who gets the turn next
// depends only on the seed and on the work counted so far. So the whole run is a function of the seed.
//
// It is a discrete-event simulation of a machine with a few processors. Each thread has its own clock, which
// count_work() advances. The earliest thread goes next, on a processor that is free by then, and runs until it waits
// or is some way past the next in line:
//
//   virtual time ->
//   processor 0   |---- A, turn 1 ----|------ A, turn 3 ------|
//   processor 1       |------ B, turn 2 -------|---- B, turn 4 -----|
//                                     '- lead -'
//
// Four workers thus finish in a quarter of the time, although in truth they ran one after another. The seed chooses
// the leads and the delay of each wake-up (jitter.h). When everyone waits, the earliest deadline is simply next in
// line, so time jumps.
//
// The VM is correct on real threads, so turns serve only to make it repeat. That leaves an easy way out when the real
// world intrudes (intrusions.cpp): warn that the run may not repeat, and let the intruder run beside the others.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <queue>
#include <string_view>
#include <thread>
#include <vector>

#include "platform/seeded/jitter.h"
#include "platform/seeded/lineup.h"
#include "platform/seeded/player.h"
#include "platform/seeded_run.h"

namespace tenure::platform::seeded {

class Scheduler {
 public:
  Scheduler(uint64_t seed, int processors);  // The calling thread has the first turn.
  ~Scheduler();
  Scheduler(const Scheduler&) = delete;
  Scheduler& operator=(const Scheduler&) = delete;

  uint64_t seed() const { return seed_; }
  int processors() const { return processors_; }
  int64_t start_time() const { return start_time_; }
  static Player* current();  // Null in a thread that native code started.

  void admit(Player& child);  // By its parent, once the real thread exists.
  void begin(Player& self);   // Returns when its first turn comes.
  void finish();

  void end_turn();
  void spin(int64_t nanos);  // Work that only waits for another thread, and so earns no long lead.
  bool wait(const FutexWord& word, uint32_t expected, int64_t deadline);
  void wake(const FutexWord& word, int threads);
  void note_signal();  // A signal handler has changed a word that someone may wait on.

  int64_t read_clock();     // Never goes back, even from one thread to another.
  int64_t peek_at_clock();  // Leaves the schedule as it would have been.
  int64_t total_work();
  int64_t work_of(const Player& player);

 private:
  using Lock = std::unique_lock<std::mutex>;

  // Every call starts here. Afterwards the caller has the turn and an up-to-date clock, unless it is no player.
  Lock enter();
  void await_turn(Lock& lock, Player& self);
  void set_allowance(Player& self) const;
  void pass_turn(Lock& lock);
  void vacate();
  Player* choose_next();
  void make_ready(Player& player, int64_t now);

  // In intrusions.cpp.
  void watch();
  void evict_if_stuck(Lock& lock, int64_t real_now);
  void come_back(Player& self);
  void note_outsider();
  void stop_repeating(std::string_view cause);
  bool wait_as_outsider(Lock& lock, const FutexWord& word, uint32_t expected, int64_t deadline);
  void wake_signalled(int64_t now);
  int64_t outside_time();
  int64_t real_pause_before(const Player& next) const;
  void resume_if_idle();
  void ring_watchdog();
  bool follows_real_time() const { return players_away_ > 0 || has_outsiders_; }

  const uint64_t seed_;
  const int processors_;
  Jitter jitter_;
  const int64_t start_time_;
  Player founder_;

  std::mutex mutex_;  // Guards all that follows, except the atomics.
  Lineup lineup_;
  std::priority_queue<int64_t, std::vector<int64_t>, std::greater<>> processors_free_at_;  // All but the running one's.
  Player* running_ = nullptr;
  int64_t horizon_ = 0, lead_ = 0;  // The turn ends at their sum. The horizon is when the next in line is due.
  int64_t frontier_;                // The furthest that any clock has come.
  int64_t last_reading_ = 0, last_peek_ = 0;
  int64_t total_work_ = 0;
  int players_admitted_ = 0;
  int64_t jumps_since_wake_ = 0;

  // What the watchdog needs. Its times are real.
  uint64_t entries_ = 0, entries_seen_ = 0;
  int64_t stuck_since_ = 0, idle_since_ = 0;
  int players_away_ = 0;
  bool has_outsiders_ = false, repeats_ = true, stopping_ = false;
  std::atomic<bool> signalled_{false};
  FutexWord watchdog_bell_{0};
  std::thread watchdog_;
};

}  // namespace tenure::platform::seeded
