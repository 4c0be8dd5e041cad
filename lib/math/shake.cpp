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

constexpr size_t kInterleaved = 4;

// Four interleaved states, and a single one that only permute5 uses.
struct States {
  kernels::KeccakState4 four;
  kernels::KeccakState fifth;
};

// Absorbs a whole block, or a shorter last one with its padding. lane(i) is the state's i-th lane.
template <class LaneAt>
void absorb_block(const LaneAt& lane, size_t rate, ByteView block) {
  const size_t words = block.size() / 8;
  for (size_t i = 0; i < words; ++i) lane(i) ^= load_le<uint64_t>(block.data() + 8 * i);
  if (block.size() == rate) return;
  uint64_t tail = kFirstPadding;
  for (size_t i = block.size(); i > 8 * words; --i) tail = tail << 8 | block[i - 1];
  lane(words) ^= tail;
  lane(rate / 8 - 1) ^= uint64_t{kLastPadding} << 56;
}

void absorb_block(States& states, size_t which, size_t rate, ByteView block) {
  if (which < kInterleaved) {
    absorb_block([&](size_t i) -> uint64_t& { return states.four.words[i][which]; }, rate, block);
  } else {
    absorb_block([&](size_t i) -> uint64_t& { return states.fifth[i]; }, rate, block);
  }
}

void squeeze_block(const States& states, size_t which, MutableBytes block) {
  if (which >= kInterleaved) {
    std::memcpy(block.data(), states.fifth.data(), block.size());
    return;
  }
  const auto& lanes = states.four.words;
  const size_t words = block.size() / 8;
  for (size_t i = 0; i < words; ++i) store_le(block.data() + 8 * i, lanes[i][which]);
  if (block.size() % 8 != 0) std::memcpy(&block[8 * words], &lanes[words][which], block.size() % 8);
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
  if (inputs.size() > kInterleaved) throw std::logic_error("bad four-way SHAKE call");
  shake_many(rate, inputs, outputs);
}

void shake_many(size_t rate, Span<const ByteView> inputs, Span<const MutableBytes> outputs) {
  shake_many(kernels::keccak(), rate, inputs, outputs);
}

void shake_many(const kernels::KeccakKernels& keccak, size_t rate, Span<const ByteView> inputs,
                Span<const MutableBytes> outputs) {
  const size_t count = inputs.size();
  if (count > (keccak.permute5 != nullptr ? kMaxShakeWidth : kInterleaved) || count != outputs.size()) {
    throw std::logic_error("bad parallel SHAKE call");
  }
  if (count == 0) return;
  if (count == 1) return Shake(rate).absorb(inputs[0]).squeeze(outputs[0]);
  Wiped<States> states{};
  const auto permute = [&] {
    count > kInterleaved ? keccak.permute5(states.four, states.fifth) : keccak.permute4(states.four);
  };
  for (size_t done = 0; done <= inputs[0].size(); done += rate) {
    if (done > 0) permute();
    const size_t bytes = std::min(rate, inputs[0].size() - done);
    for (size_t j = 0; j < count; ++j) absorb_block(states, j, rate, inputs[j].subspan(done, bytes));
  }
  for (size_t done = 0; done < outputs[0].size(); done += rate) {
    permute();
    const size_t bytes = std::min(rate, outputs[0].size() - done);
    const auto block = [&](size_t j) { return outputs[j].subspan(done, bytes); };
    size_t extracted = 0;
    if (count >= kInterleaved && bytes % 8 == 0) {
      keccak.extract4(states.four, bytes / 8,
                      {block(0).data(), block(1).data(), block(2).data(), block(3).data()});
      extracted = kInterleaved;
    }
    for (size_t j = extracted; j < count; ++j) squeeze_block(states, j, block(j));
  }
}

}  // namespace pqsig
