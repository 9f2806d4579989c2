// Symbol visibility. The library is built with hidden visibility, and exports only what is marked `FRAGPLAY_API`.
#pragma once

#if defined(FRAGPLAY_BUILDING_DLL)
#define FRAGPLAY_API __declspec(dllexport)
#define FRAGPLAY_PRIVATE
#elif defined(__ELF__) || defined(__APPLE__)
#define FRAGPLAY_API __attribute__((visibility("default")))
/// For the nested implementation type of an exported class, which would otherwise be exported with it.
#define FRAGPLAY_PRIVATE __attribute__((visibility("hidden")))
#else
// A DLL's users need no mark: MinGW's linker imports what they use.
#define FRAGPLAY_API
#define FRAGPLAY_PRIVATE
#endif
