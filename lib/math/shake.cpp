#include "math/shake.h"

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "base/endian.h"

namespace pqsig {
namespace {

// FIPS 202, section 6.2: the suffix 1111, then pad10*1.
constexpr uint8_t kFirstPadding = 0x1f;
constexpr uint8_t kLastPadding = 0x80;

// Absorbs a whole block, or a shorter last one with its padding.
void absorb_block(kernels::KeccakState4& states, size_t lane, size_t rate, ByteView block) {
  const size_t words = block.size() / 8;
  for (size_t i = 0; i < words; ++i) states.words[i][lane] ^= load_le<uint64_t>(block.data() + 8 * i);
  if (block.size() == rate) return;
  uint64_t tail = kFirstPadding;
  for (size_t i = block.size(); i > 8 * words; --i) tail = tail << 8 | block[i - 1];
  states.words[words][lane] ^= tail;
  states.words[rate / 8 - 1][lane] ^= uint64_t{kLastPadding} << 56;
}

void squeeze_block(const kernels::KeccakState4& states, size_t lane, MutableBytes block) {
  const size_t words = block.size() / 8;
  for (size_t i = 0; i < words; ++i) store_le(block.data() + 8 * i, states.words[i][lane]);
  if (block.size() % 8 != 0) std::memcpy(&block[8 * words], &states.words[words][lane], block.size() % 8);
}

}  // namespace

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
  if (!squeezing_) {
    state_bytes()[position_] ^= kFirstPadding;
    state_bytes()[rate_ - 1] ^= kLastPadding;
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

void shake_x4(size_t rate, Span<const ByteView> inputs, Span<const MutableBytes> outputs) {
  if (inputs.size() > 4 || inputs.size() != outputs.size()) throw std::logic_error("bad four-way SHAKE call");
  if (inputs.empty()) return;
  if (inputs.size() == 1) return Shake(rate).absorb(inputs[0]).squeeze(outputs[0]);
  const kernels::KeccakKernels& keccak = kernels::keccak();
  Wiped<kernels::KeccakState4> states{};
  for (size_t done = 0; done <= inputs[0].size(); done += rate) {
    if (done > 0) keccak.permute4(states);
    const size_t count = std::min(rate, inputs[0].size() - done);
    for (size_t j = 0; j < inputs.size(); ++j) absorb_block(states, j, rate, inputs[j].subspan(done, count));
  }
  for (size_t done = 0; done < outputs[0].size(); done += rate) {
    keccak.permute4(states);
    const size_t count = std::min(rate, outputs[0].size() - done);
    if (outputs.size() == 4 && count % 8 == 0) {
      const auto at = [&](size_t j) { return outputs[j].subspan(done, count).data(); };
      keccak.extract4(states, count / 8, {at(0), at(1), at(2), at(3)});
      continue;
    }
    for (size_t j = 0; j < outputs.size(); ++j) squeeze_block(states, j, outputs[j].subspan(done, count));
  }
}

}  // namespace pqsig
