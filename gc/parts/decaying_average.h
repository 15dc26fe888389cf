#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace tenure::gc {

// An average that forgets: each sample has a weight of a quarter, except that the first few count equally.
class DecayingAverage {
 public:
  void add(double sample) {
    const double weight = std::max(0.25, 1.0 / static_cast<double>(++samples_));
    mean_ += weight * (sample - mean_);
    deviation_ += weight * (std::abs(sample - mean_) - deviation_);
  }

  size_t samples() const { return samples_; }
  double mean() const { return mean_; }
  double padded(double deviations) const { return mean_ + deviations * deviation_; }  // A cautious prediction.

 private:
  double mean_ = 0, deviation_ = 0;
  size_t samples_ = 0;
};

}  // namespace tenure::gc
