// Plays an animated WebP with libwebp, and writes what shows every 20 ms
// to standard output as raw RGBA.
#include <stdio.h>
#include <webp/demux.h>

int main(int argc, char **argv) {
  FILE *in = argc > 1 ? fopen(argv[1], "rb") : NULL;
  if (!in) return 2;
  static uint8_t file[1 << 26];
  WebPData data = {file, fread(file, 1, sizeof file, in)};
  WebPAnimDecoder *decoder = WebPAnimDecoderNew(&data, NULL);
  WebPAnimInfo info;
  if (!decoder || !WebPAnimDecoderGetInfo(decoder, &info)) return 1;
  for (int now = 0; WebPAnimDecoderHasMoreFrames(decoder);) {
    uint8_t *pixels;
    int end;
    if (!WebPAnimDecoderGetNext(decoder, &pixels, &end)) return 1;
    for (; now < end; now += 20) fwrite(pixels, 4, info.canvas_width * info.canvas_height, stdout);
  }
  return fflush(stdout) != 0;
}
