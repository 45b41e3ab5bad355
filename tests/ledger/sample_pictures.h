// A photograph as a phone would write it, and as it should be once it is cleaned.
#pragma once

#include <string>

namespace muster {

// A literal with the zero bytes in it.
template <size_t kSize>
std::string Octets(const char (&literal)[kSize]) {
  return {literal, kSize - 1};
}

// Little-endian TIFF with a make, an orientation, and a GPS directory that has a map datum.
inline std::string CameraExif(char orientation) {
  return Octets("II*\0\x08\0\0\0\3\0") + Octets("\x0F\1\2\0\4\0\0\0Ann\0") +
         Octets("\x12\1\3\0\1\0\0\0") + orientation + Octets("\0\0\0") +
         Octets("\x25\x88\4\0\1\0\0\0\x32\0\0\0\0\0\0\0") +
         Octets("\1\0\x12\0\2\0\4\0\0\0WGS\0\0\0\0\0");
}

// Big-endian TIFF with the one tag.
inline std::string OrientationExif(char orientation) {
  return Octets("MM\0*\0\0\0\x08\0\1\1\x12\0\3\0\0\0\1\0") + orientation + std::string(6, '\0');
}

inline std::string JpegPart(char marker, const std::string& data) {
  return std::string{'\xFF', marker, 0, static_cast<char>(data.size() + 2)} + data;
}

// Two scans, with a stuffed byte and a restart marker in the first, and `between` between them.
inline std::string JpegImage(const std::string& between = "") {
  return JpegPart('\xDB', "quantisation") + JpegPart('\xC2', "frame") + JpegPart('\xC4', "codes") +
         JpegPart('\xDA', "scan") + Octets("x\xFF\0y\xFF\xD0z") + between +
         JpegPart('\xDA', "scan") + "more";
}

inline std::string PhoneJpeg(char orientation) {
  return "\xFF\xD8" + JpegPart('\xE0', Octets("JFIF\0\1\1\0\0\1\0\1\1\1rgb")) +
         JpegPart('\xE1', Octets("Exif\0\0") + CameraExif(orientation)) +
         JpegPart('\xE1', Octets("http://ns.adobe.com/xap/1.0/\0<gps/>")) +
         JpegPart('\xE2', Octets("MPF\0a second picture follows")) +
         JpegPart('\xEB', "JP signed by serial number 1234") +
         JpegPart('\xED', Octets("Photoshop 3.0\0IPTC")) + JpegPart('\xFE', "a comment") +
         JpegImage(JpegPart('\xFE', "another")) + "\xFF\xD9" + "\xFF\xD8" +
         JpegPart('\xE1', Octets("Exif\0\0") + CameraExif(1)) + JpegImage() + "\xFF\xD9" +
         "and a video";
}

inline std::string BareJpeg(char orientation) {
  return "\xFF\xD8" + JpegPart('\xE0', Octets("JFIF\0\1\1\0\0\1\0\1\0\0")) +
         (orientation == 1 ? ""
                           : JpegPart('\xE1', Octets("Exif\0\0") + OrientationExif(orientation))) +
         JpegImage() + "\xFF\xD9";
}

}  // namespace muster
