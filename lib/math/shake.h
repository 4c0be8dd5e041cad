// SHAKE as a stream. OpenSSL 3.0 can squeeze only once, and has no four-way form.
#pragma once

#include "base/buffer.h"
#include "kernels/keccak.h"
#include "pqsig/bytes.h"

namespace pqsig {

// Absorb, then squeeze any number of times. A copy continues from the same state. Wipes itself.
class Shake {
 public:
  static constexpr size_t kRate128 = 168;
  static constexpr size_t kRate256 = 136;

  explicit Shake(size_t rate) : rate_(rate) {}

  Shake& absorb(ByteView data);
  Shake& absorb_byte(uint8_t byte) { return absorb({&byte, 1}); }
  void squeeze(MutableBytes out);

 private:
  uint8_t* state_bytes() { return reinterpret_cast<uint8_t*>(state_.data()); }

  Wiped<kernels::KeccakState> state_{};
  size_t rate_;
  size_t position_ = 0;
  bool squeezing_ = false;
};

inline Shake shake128() { return Shake(Shake::kRate128); }
inline Shake shake256() { return Shake(Shake::kRate256); }

// Up to four independent hashes for about the price of one. All inputs have one length, and so do all
// outputs.
void shake_x4(size_t rate, Span<const ByteView> inputs, Span<const MutableBytes> outputs);

// The same for up to shake_width() hashes: as many as this processor does best at once.
inline constexpr size_t kMaxShakeWidth = 5;
inline size_t shake_width() { return kernels::keccak().permute5 != nullptr ? kMaxShakeWidth : 4; }
void shake_many(size_t rate, Span<const ByteView> inputs, Span<const MutableBytes> outputs);
// With chosen kernels, so that every form can be tested on any processor that can run it.
void shake_many(const kernels::KeccakKernels& keccak, size_t rate, Span<const ByteView> inputs,
                Span<const MutableBytes> outputs);

}  // namespace pqsig
