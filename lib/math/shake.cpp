#include "math/shake.h"

#include <algorithm>
#include <cstring>
#include <stdexcept>

namespace pqsig {

Shake& Shake::absorb(ByteView data) {
  if (squeezing_) throw std::logic_error("SHAKE cannot absorb after it has been squeezed");
  while (!data.empty()) {
    const size_t count = std::min(data.size(), rate_ - position_);
    uint8_t* target = state_bytes() + position_;
    for (size_t i = 0; i < count; ++i) target[i] ^= data[i];
    data = data.subspan(count);
    position_ += count;
    if (position_ == rate_) {
      kernels::keccak().permute(state_);
      position_ = 0;
    }
  }
  return *this;
}

void Shake::squeeze(MutableBytes out) {
  if (!squeezing_) {  // FIPS 202, section 6.2: the suffix 1111, then pad10*1.
    state_bytes()[position_] ^= 0x1f;
    state_bytes()[rate_ - 1] ^= 0x80;
    position_ = rate_;
    squeezing_ = true;
  }
  while (!out.empty()) {
    if (position_ == rate_) {
      kernels::keccak().permute(state_);
      position_ = 0;
    }
    const size_t count = std::min(out.size(), rate_ - position_);
    std::memcpy(out.data(), state_bytes() + position_, count);
    out = out.subspan(count);
    position_ += count;
  }
}

}  // namespace pqsig
