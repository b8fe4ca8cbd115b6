#include "core/checksum.hpp"

#include <array>
#include <utility>

namespace carom::detail {
namespace {

/// Takes sixteen bytes at a time: table k holds the remainder of a byte that k zeros follow.
class Remainders {
public:
    static constexpr std::size_t stride = 16;

    // Worked out when first needed, since the tables would add their size to a download.
    [[gnu::noinline]] Remainders() {
        for (std::uint32_t byte = 0; byte < 256; ++byte) {
            std::uint32_t remainder = byte;
            for (auto& table : tables_) {
                for (int bit = 0; bit < 8; ++bit)
                    remainder = remainder >> 1U ^ (remainder & 1U) * 0xedb88320;
                table[byte] = remainder;
            }
        }
    }

    [[nodiscard]] std::uint32_t after_byte(std::uint32_t sum, std::uint8_t byte) const {
        return sum >> 8U ^ tables_[0][(sum ^ byte) & 0xffU];
    }

    // The twelve bytes that do not wait for the sum go first.
    [[nodiscard]] std::uint32_t after_stride(std::uint32_t sum, const std::uint8_t* bytes) const {
        const auto four = [&](std::size_t first, std::uint32_t carried) {
            const std::uint8_t* own = bytes + first;
            const auto* table = &tables_[stride - 4 - first];
            const std::uint32_t word =
                carried ^ (own[0] | std::uint32_t{own[1]} << 8U | std::uint32_t{own[2]} << 16U |
                           std::uint32_t{own[3]} << 24U);
            return (table[3][word & 0xffU] ^ table[2][word >> 8U & 0xffU]) ^
                   (table[1][word >> 16U & 0xffU] ^ table[0][word >> 24U]);
        };
        return four(4, 0) ^ four(8, 0) ^ four(12, 0) ^ four(0, sum);
    }

private:
    std::array<std::array<std::uint32_t, 256>, stride> tables_;
};

} // namespace

std::uint32_t checksum(std::span<const std::uint8_t> bytes) {
    static const Remainders remainders;
    std::uint32_t sum = ~0U;
    for (; bytes.size() >= Remainders::stride; bytes = bytes.subspan(Remainders::stride))
        sum = remainders.after_stride(sum, bytes.data());
    for (const std::uint8_t byte : bytes) sum = remainders.after_byte(sum, byte);
    return ~sum;
}

} // namespace carom::detail
