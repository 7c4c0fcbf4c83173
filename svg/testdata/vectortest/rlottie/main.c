// Usage: rlottie FILE SIDE FRAME...
// Draws frames of a Lottie file with rlottie, of which Telegram's player is a fork,
// and writes their premultiplied RGBA to standard output.
#include <rlottie_capi.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
  Lottie_Animation *animation = lottie_animation_from_file(argv[1]);
  size_t side = atoi(argv[2]);
  uint32_t *pixels = calloc(side * side, 4);
  if (!animation || !pixels) return 1;
  for (int i = 3; i < argc; i++) {
    lottie_animation_render(animation, atoi(argv[i]), pixels, side, side, side * 4);
    for (uint32_t *argb = pixels; argb < pixels + side * side; argb++) {
      unsigned char rgba[] = {*argb >> 16, *argb >> 8, *argb, *argb >> 24};
      fwrite(rgba, 1, 4, stdout);
    }
  }
  return 0;
}
