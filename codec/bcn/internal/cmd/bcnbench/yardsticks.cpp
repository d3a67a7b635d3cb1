//go:build yardsticks

#include <algorithm>
#include <cstring>

#include <squish.h>
#include <stb/stb_dxt.h>

// Goes block by block, because libsquish would spread a whole picture over several threads.
extern "C" void encodeWithYardstick(int useSquish, int bc, const unsigned char *pix, int width, int height, unsigned char *blocks) {
	const int kind = bc == 1 ? squish::kDxt1 : bc == 2 ? squish::kDxt3 : squish::kDxt5;
	for (int top = 0; top < height; top += 4) {
		for (int left = 0; left < width; left += 4, blocks += bc == 1 ? 8 : 16) {
			unsigned char block[64];
			for (int i = 0; i < 16; i++) {
				size_t x = std::min(left + i % 4, width - 1), y = std::min(top + i / 4, height - 1);
				std::memcpy(block + 4 * i, pix + 4 * (y * width + x), 4);
			}
			if (useSquish) {
				squish::Compress(block, blocks, kind | squish::kColourClusterFit);
			} else {
				stb_compress_dxt_block(blocks, block, bc == 3, STB_DXT_HIGHQUAL);
			}
		}
	}
}
