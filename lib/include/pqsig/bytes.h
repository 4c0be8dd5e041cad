// Byte strings: owned, borrowed, and secret.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace pqsig {

// A borrowed run of elements. It converts from any contiguous container; slicing is bounds-checked.
template <class T>
class Span {
 public:
  constexpr Span() = default;
  constexpr Span(T* data, size_t size) : data_(data), size_(size) {}
  template <class Container,
            class = std::enable_if_t<std::is_convertible_v<decltype(std::declval<Container&>().data()), T*>>>
  constexpr Span(Container&& container) : data_(container.data()), size_(container.size()) {}

  constexpr T* data() const { return data_; }
  constexpr size_t size() const { return size_; }
  constexpr bool empty() const { return size_ == 0; }
  constexpr T* begin() const { return data_; }
  constexpr T* end() const { return data_ + size_; }
  constexpr T& operator[](size_t index) const { return data_[index]; }

  constexpr Span subspan(size_t offset, size_t count) const {
    if (offset > size_ || count > size_ - offset) throw std::out_of_range("slice past the end of a span");
    return {data_ + offset, count};
  }
  constexpr Span subspan(size_t offset) const { return subspan(offset, size_ - offset); }
  constexpr Span first(size_t count) const { return subspan(0, count); }
  constexpr Span last(size_t count) const { return subspan(size_ - count, count); }

 private:
  T* data_ = nullptr;
  size_t size_ = 0;
};

// Zeroes memory in a way that the compiler may not remove.
void wipe(void* data, size_t size) noexcept;

template <class T>
struct WipingAllocator {
  using value_type = T;
  WipingAllocator() = default;
  template <class U>
  WipingAllocator(const WipingAllocator<U>& /*other*/) {}
  T* allocate(size_t count) { return std::allocator<T>().allocate(count); }
  void deallocate(T* data, size_t count) noexcept {
    wipe(data, count * sizeof(T));
    std::allocator<T>().deallocate(data, count);
  }
  bool operator==(const WipingAllocator& /*other*/) const { return true; }
  bool operator!=(const WipingAllocator& /*other*/) const { return false; }
};

using ByteView = Span<const uint8_t>;
using MutableBytes = Span<uint8_t>;
using Bytes = std::vector<uint8_t>;
using SecretBytes = std::vector<uint8_t, WipingAllocator<uint8_t>>;  // Wiped when freed.

inline ByteView as_bytes(std::string_view text) {
  return {reinterpret_cast<const uint8_t*>(text.data()), text.size()};
}
inline std::string_view as_text(ByteView bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

// For public data only: neither runs in constant time. from_hex takes either letter case.
std::string to_hex(ByteView bytes);
std::optional<Bytes> from_hex(std::string_view hex);

}  // namespace pqsig
