// The code of the two libraries, which come as headers. So the programs and the Python wheel need
// no more shared libraries, and TinyGLTF needs no decoders of images.
#define TINYGLTF_IMPLEMENTATION
#define TINYGLTF_NO_EXTERNAL_IMAGE
#define TINYGLTF_NO_INCLUDE_RAPIDJSON
#define TINYGLTF_USE_RAPIDJSON
#define TINYGLTF_USE_RAPIDJSON_CRTALLOCATOR // The other one is not safe for threads.
#define TINYOBJLOADER_IMPLEMENTATION

#include <rapidjson/document.h>
#include <rapidjson/prettywriter.h>
#include <rapidjson/stringbuffer.h>
#include <tiny_gltf.h>
#include <tiny_obj_loader.h>
