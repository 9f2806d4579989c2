#include "project/stock_media.hpp"

namespace fragplay {
namespace {

using enum InputKind;

// clang-format off
constexpr StockItem items[] = {
    {texture, "Abstract 1", "/media/a/52d2a8f514c4fd2d9866587f4d7b2a5bfa1a11a0e772077d7682deb8b3b517e5.jpg",
     "/presets/tex07.jpg", 8, "XdX3Rn", {1024, 1024}},
    {texture, "Abstract 2", "/media/a/bd6464771e47eed832c5eb2cd85cdc0bfc697786b903bfd30f890f9d4fc36657.jpg",
     "/presets/tex08.jpg", 9, "4dX3Rn", {512, 512}},
    {texture, "Abstract 3", "/media/a/8979352a182bde7c3c651ba2b2f4e0615de819585cc37b7175bcefbca15a6683.jpg",
     "/presets/tex20.jpg", 48, "XdXGzr", {1024, 1024}},
    {texture, "Bayer", "/media/a/85a6d68622b36995ccb98a89bbb119edf167c914660e4450d313de049320005c.png",
     "/presets/tex15.png", 28, "Xdf3zn", {8, 8}, true, "bayer"},
    {texture, "Blue Noise", "/media/a/cb49c003b454385aa9975733aff4571c62182ccdda480aaba9a8d250014f00ec.png",
     "", 14854, "XsBSR3", {1024, 1024}, false, "blue-noise"},
    {texture, "Font 1", "/media/a/08b42b43ae9d3c0605da11d0eac86618ea888e62cdd9518ee8b9097488b31560.png",
     "/presets/tex21.png", 49, "4dXGzr", {1024, 1024}, false, "font"},
    {texture, "Gray Noise Medium", "/media/a/0c7bf5fe9462d5bffbd11126e82908e39be3ce56220d900f633d58fb432e56f5.png",
     "/presets/tex12.png", 17, "4dXGzn", {256, 256}, true, "gray-noise-medium"},
    {texture, "Gray Noise Small", "/media/a/0a40562379b63dfb89227e6d172f39fdce9022cba76623f1054a2c83d6c0ba5d.png",
     "/presets/tex10.png", 15, "4sf3Rn", {64, 64}, true, "gray-noise-small"},
    {texture, "Lichen", "/media/a/fb918796edc3d2221218db0811e240e72e340350008338b0c07a52bd353666a6.jpg",
     "/presets/tex06.jpg", 7, "4sfGRn", {1024, 1024}},
    {texture, "London", "/media/a/8de3a3924cb95bd0e95a443fff0326c869f9d4979cd1d5b6e94e2a01f5be53e9.jpg",
     "/presets/tex04.jpg", 5, "4dfGRn", {512, 512}},
    {texture, "Nyancat", "/media/a/cbcbb5a6cfb55c36f8f021fbb0e3f69ac96339a39fa85cd96f2017a2192821b5.png",
     "/presets/tex14.png", 14, "Xsf3Rn", {256, 32}},
    {texture, "Organic 1", "/media/a/cd4c518bc6ef165c39d4405b347b51ba40f8d7a065ab0e8d2e4f422cbc1e8a43.jpg",
     "/presets/tex01.jpg", 2, "XsXGRn", {1024, 1024}},
    {texture, "Organic 2", "/media/a/92d7758c402f0927011ca8d0a7e40251439fba3a1dac26f5b8b62026323501aa.jpg",
     "/presets/tex09.jpg", 10, "XsX3Rn", {1024, 1024}},
    {texture, "Organic 3", "/media/a/79520a3d3a0f4d3caa440802ef4362e99d54e12b1392973e4ea321840970a88a.jpg",
     "/presets/tex18.jpg", 46, "Xsf3Rr", {1024, 1024}},
    {texture, "Organic 4", "/media/a/3871e838723dd6b166e490664eead8ec60aedd6b8d95bc8e2fe3f882f0fd90f0.jpg",
     "/presets/tex17.jpg", 45, "4df3Rr", {1024, 1024}},
    {texture, "Pebbles", "/media/a/ad56fba948dfba9ae698198c109e71f118a54d209c0ea50d77ea546abad89c57.png",
     "/presets/tex19.png", 47, "4sf3Rr", {512, 512}, true, "pebbles"},
    {texture, "RGBA Noise Medium", "/media/a/f735bee5b64ef98879dc618b016ecf7939a5756040c2cde21ccb15e69a6e1cfb.png",
     "/presets/tex16.png", 30, "Xsf3zn", {256, 256}, false, "rgba-noise-medium"},
    {texture, "RGBA Noise Small", "/media/a/3083c722c0c738cad0f468383167a0d246f91af2bfa373e9c5c094fb8c8413e0.png",
     "/presets/tex11.png", 16, "XdXGzn", {64, 64}, false, "rgba-noise-small"},
    {texture, "Rock Tiles", "/media/a/10eb4fe0ac8a7dc348a2cc282ca5df1759ab8bf680117e4047728100969e7b43.jpg",
     "/presets/tex00.jpg", 1, "4dXGRn", {512, 512}},
    {texture, "Rusty Metal", "/media/a/95b90082f799f48677b4f206d856ad572f1d178c676269eac6347631d4447258.jpg",
     "/presets/tex02.jpg", 3, "4sXGRn", {512, 512}},
    {texture, "Stars", "/media/a/e6e5631ce1237ae4c05b3563eda686400a401df4548d0f9fad40ecac1659c46c.jpg",
     "/presets/tex03.jpg", 4, "XdfGRn", {512, 512}},
    {texture, "Wood", "/media/a/1f7dca9c22f324751f2a5a59c9b181dfe3b5564a04b724c657732d0bf09c99db.jpg",
     "/presets/tex05.jpg", 6, "XsfGRn", {1024, 1024}},
    {cubemap, "Uffizi Gallery", "/media/a/585f9546c092f53ded45332b343144396c0b2d70d9965f585ebc172080d8aa58.jpg",
     "/presets/cube00_0.jpg", 22, "XsfGzn", {512, 512}},
    {cubemap, "Uffizi Gallery Blurred", "/media/a/793a105653fbdadabdc1325ca08675e1ce48ae5f12e37973829c87bea4be3232.png",
     "/presets/cube01_0.png", 23, "4sfGzn", {64, 64}},
    {cubemap, "St. Peter's Basilica", "/media/a/488bd40303a2e2b9a71987e48c66ef41f5e937174bf316d3ed0e86410784b919.jpg",
     "/presets/cube02_0.jpg", 24, "XdX3zn", {256, 256}},
    {cubemap, "St. Peter's Basilica Blurred", "/media/a/550a8cce1bf403869fde66dddf6028dd171f1852f4a704a465e1b80d23955663.png",
     "/presets/cube03_0.png", 25, "4dX3zn", {64, 64}},
    {cubemap, "Forest", "/media/a/94284d43be78f00eb6b298e6d78656a1b34e2b91b34940d02f1ca8b22310e8a0.png",
     "/presets/cube04_0.png", 26, "XsX3zn", {256, 256}},
    {cubemap, "Forest Blurred", "/media/a/0681c014f6c88c356cf9c0394ffe015acc94ec1474924855f45d22c3e70b5785.png",
     "/presets/cube05_0.png", 27, "4sX3zn", {64, 64}},
    {volume, "Grey Noise3D", "/media/a/27012b4eadd0c3ce12498b867058e4f717ce79e10a99568cca461682d84a4b04.bin",
     "", 39, "4sfGRr", {32, 32}, false, "gray-noise-3d"},
    {volume, "RGBA Noise3D", "/media/a/aea6b99da1d53055107966b59ac5444fc8bc7b3ce2d0bbb6a4a3cbae1d97f3aa.bin",
     "", 40, "XdX3Rr", {32, 32}, false, "rgba-noise-3d"},
    {video, "Google Logo", "/media/a/c3a071ecf273428bc72fc72b2dd972671de8da420a2d4f917b75d20e1c24b34c.ogv",
     "/presets/vid00.ogv", 11, "4sX3Rn", {640, 360}},
    {video, "Britney Spears", "/media/a/e81e818ac76a8983d746784b423178ee9f6cdcdf7f8e8d719341a6fe2d2ab303.webm",
     "/presets/vid01.webm", 12, "Xdf3Rn", {0, 0}},
    {video, "Commercial", "/media/a/3405e48f74815c7baa49133bdc835142948381fbe003ad2f12f5087715731153.ogv",
     "/presets/vid02.ogv", 29, "4df3zn", {400, 300}},
    {video, "Claude Van Damme", "/media/a/35c87bcb8d7af24c54d41122dadb619dd920646a0bd0e477e7bdc6d12876df17.webm",
     "/presets/vid03.webm", 36, "XdfGRr", {0, 0}},
    {music, "Electronebulae", "/media/a/3c33c415862bb7964d256f4749408247da6596f2167dca2c86cc38f83c244aa6.mp3",
     "/presets/mzk00.mp3", 13, "4df3Rn", {512, 2}},
    {music, "Experiment", "/media/a/29de534ed5e4a6a224d2dfffab240f2e19a9d95f5e39de8898e850efdb2a99de.mp3",
     "/presets/mzk01.mp3", 18, "XsXGzn", {512, 2}},
    {music, "8 bit mentality", "/media/a/a6a1cf7a09adfed8c362492c88c30d74fb3d2f4f7ba180ba34b98556660fada1.mp3",
     "/presets/mzk02.mp3", 19, "4sXGzn", {512, 2}},
    {music, "X'TrackTure", "/media/a/894a09f482fb9b2822c093630fc37f0ce6cfec02b652e4e341323e4b6e4a4543.mp3",
     "/presets/mzk03.mp3", 20, "XdfGzn", {512, 2}},
    {music, "ourpithyator", "/media/a/ec8a6ea755d34600547a5353f21f0a453f9f55ff95514383b2d80b8d71283eda.mp3",
     "/presets/mzk04.mp3", 21, "4dfGzn", {512, 2}},
    {music, "Tropical Beeper", "/media/a/d96b229eeb7a08d53adfcf1ff89e54c9ffeebed193d317d1a01cc8125c0f5cca.mp3",
     "/presets/mzk05.mp3", 34, "XsXGRr", {512, 2}},
    {music, "Most Geometric Person", "/media/a/48e2d9ef22ca6673330b8c38a260c87694d2bbc94c19fec9dfa4a1222c364a99.mp3",
     "/presets/mzk06.mp3", 35, "4sXGRr", {512, 2}},
};
// clang-format on

}  // namespace

std::span<const StockItem> stock_media() { return items; }

const StockItem* find_stock(std::string_view site_path) {
    if (site_path.empty()) return nullptr;
    for (const StockItem& item : items) {
        if (item.path == site_path || item.old_path == site_path) return &item;
    }
    return nullptr;
}

}  // namespace fragplay
