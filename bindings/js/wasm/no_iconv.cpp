// JavaScript hands the reader UTF-8. These keep the C library's tables of encodings out of it.
#include <iconv.h>

iconv_t iconv_open(const char* /*to*/, const char* /*from*/) {
    return reinterpret_cast<iconv_t>(-1); // NOLINT(performance-no-int-to-ptr): as POSIX has it.
}

size_t iconv(iconv_t /*converter*/, char** /*from*/, size_t* /*left*/, char** /*to*/,
             size_t* /*room*/) {
    return static_cast<size_t>(-1);
}

int iconv_close(iconv_t /*converter*/) { return 0; }
