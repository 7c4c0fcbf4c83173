// The GIF maker that a C programmer would build from Debian's libraries: cairo
// paints, libimagequant chooses one palette from a sample of the frames, and cgif
// writes what changes. It is given finished polygons, and so computes no motion.
//
//	rival SCENES OUT.gif
//	rival SCENES          (writes the frames to standard output as raw RGBA)
//
// SCENES is a list of 32-bit numbers, which rivals.go writes.
#include <cairo.h>
#include <cgif.h>
#include <libimagequant.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { SUBPIXELS = 256, SAMPLES = 24, BUCKETS = 1 << 18 };

typedef struct { int left, top, right, bottom; } Box;

static int side;
static cairo_t *cr;
static uint32_t *pixels;
static Box drawn; // round the last frame's shapes

static int min(int a, int b) { return a < b ? a : b; }
static int max(int a, int b) { return a > b ? a : b; }
static double red(int32_t c) { return (c >> 16 & 255) / 255.0; }
static double green(int32_t c) { return (c >> 8 & 255) / 255.0; }
static double blue(int32_t c) { return (c & 255) / 255.0; }

static Box unite(Box a, Box b) {
  return (Box){min(a.left, b.left), min(a.top, b.top), max(a.right, b.right), max(a.bottom, b.bottom)};
}

// paint paints a scene on white, and returns the area that may have changed.
static Box paint(const int32_t *p) {
  Box before = drawn;
  for (int y = before.top; y < before.bottom; y++) memset(pixels + y * side + before.left, 255, 4 * (before.right - before.left));
  cairo_surface_mark_dirty(cairo_get_target(cr));
  drawn = (Box){side, side, 0, 0};
  for (int shapes = *p++; shapes > 0; shapes--) {
    double alpha = *p++ / 255.0;
    int stops = *p++;
    if (stops == 0) {
      cairo_set_source_rgba(cr, red(*p), green(*p), blue(*p), alpha);
      p++;
    } else {
      cairo_pattern_t *gradient = cairo_pattern_create_linear(p[0], p[1], p[2], p[3]);
      for (p += 4; stops > 0; stops--, p += 2) cairo_pattern_add_color_stop_rgba(gradient, p[0] / 1e6, red(p[1]), green(p[1]), blue(p[1]), alpha);
      cairo_set_source(cr, gradient);
      cairo_pattern_destroy(gradient);
    }
    for (int rings = *p++; rings > 0; rings--) {
      cairo_new_sub_path(cr);
      for (int vertices = *p++; vertices > 0; vertices--, p += 2) {
        int x = p[0] / SUBPIXELS, y = p[1] / SUBPIXELS;
        drawn = unite(drawn, (Box){max(x, 0), max(y, 0), min(x + 1, side), min(y + 1, side)});
        cairo_line_to(cr, p[0], p[1]);
      }
    }
    cairo_fill(cr);
  }
  cairo_surface_flush(cairo_get_target(cr));
  return unite(before, drawn);
}

static liq_color colour(uint32_t c) { return (liq_color){c >> 16, c >> 8, c, 255}; }
static int bucket(uint32_t c) { return (c >> 6 & 0x3f000) | (c >> 4 & 0xfc0) | (c >> 2 & 0x3f); }

// choose_palette counts colours by bucket itself, which is several times faster
// than handing whole frames to the library.
static const liq_palette *choose_palette(const int32_t **scenes, int frames) {
  static liq_histogram_entry entries[BUCKETS];
  static int slots[BUCKETS];
  int used = 0;
  for (int i = 0; i < SAMPLES; i++) {
    Box b = paint(scenes[(2 * i + 1) * frames / (2 * SAMPLES)]);
    for (int y = b.top; y < b.bottom; y++) {
      const uint32_t *row = pixels + y * side;
      for (int x = b.left, end; x < b.right; x = end) {
        for (end = x + 1; end < b.right && row[end] == row[x];) end++;
        int *slot = &slots[bucket(row[x])];
        if (*slot == 0) *slot = ++used;
        liq_histogram_entry *e = &entries[*slot - 1];
        if (e->count == 0 || end - x > 3) e->color = colour(row[x]); // a flat colour speaks for its bucket
        e->count += end - x;
      }
    }
  }
  liq_attr *attr = liq_attr_create();
  liq_set_max_colors(attr, 255); // cgif needs an index for unchanged pixels
  liq_set_speed(attr, 8);
  liq_histogram *histogram = liq_histogram_create(attr);
  liq_histogram_add_fixed_color(histogram, colour(0xffffff), 0);
  liq_result *result;
  if (liq_histogram_add_colors(histogram, attr, entries, used, 0) || liq_histogram_quantize(histogram, attr, &result)) exit(1);
  return liq_get_palette(result);
}

// index_of returns the nearest colour, and remembers it for the whole bucket.
static uint8_t index_of(uint32_t c, const liq_palette *palette) {
  static uint8_t known[BUCKETS]; // 1 + the index
  uint8_t *k = &known[bucket(c)];
  if (*k == 0) {
    liq_color want = colour(c);
    for (int i = 0, least = INT_MAX; i < (int)palette->count; i++) {
      liq_color e = palette->entries[i];
      int r = e.r - want.r, g = e.g - want.g, b = e.b - want.b, d = r * r + g * g + b * b;
      if (d < least) least = d, *k = 1 + i;
    }
  }
  return *k - 1;
}

static int write_gif(const int32_t **scenes, int frames, const char *path) {
  const liq_palette *palette = choose_palette(scenes, frames);
  uint8_t table[3 * 256], *indices = malloc(side * side);
  for (unsigned i = 0; i < palette->count; i++) memcpy(table + 3 * i, &palette->entries[i], 3);
  memset(indices, index_of(0xffffff, palette), side * side);
  CGIF *gif = cgif_newgif(&(CGIF_Config){
      .path = path, .width = side, .height = side, .attrFlags = CGIF_ATTR_IS_ANIMATED,
      .pGlobalPalette = table, .numGlobalPaletteEntries = palette->count});
  if (!gif) return 1;
  for (int i = 0; i < frames; i++) {
    Box b = paint(scenes[i]);
    for (int y = b.top; y < b.bottom; y++)
      for (int x = b.left; x < b.right; x++) indices[y * side + x] = index_of(pixels[y * side + x], palette);
    cgif_addframe(gif, &(CGIF_FrameConfig){
        .pImageData = indices, .delay = 2, .genFlags = CGIF_FRAME_GEN_USE_TRANSPARENCY | CGIF_FRAME_GEN_USE_DIFF_WINDOW});
  }
  return cgif_close(gif) != CGIF_OK; // which also reports a frame's error
}

static int write_raw(const int32_t **scenes, int frames) {
  liq_color *frame = malloc(4 * side * side);
  for (int i = 0; i < frames; i++) {
    paint(scenes[i]);
    for (int k = 0; k < side * side; k++) frame[k] = colour(pixels[k]);
    fwrite(frame, 4, side * side, stdout);
  }
  return fflush(stdout) != 0;
}

int main(int argc, char **argv) {
  FILE *in = argc > 1 ? fopen(argv[1], "rb") : NULL;
  if (!in || fseek(in, 0, SEEK_END)) return 2;
  size_t size = ftell(in);
  int32_t *p = malloc(size);
  rewind(in);
  if (fread(p, 1, size, in) != size) return 2;

  side = *p++;
  int frames = *p++;
  const int32_t **scenes = malloc(frames * sizeof *scenes);
  for (int i = 0; i < frames; i++, p += 1 + *p) scenes[i] = p + 1; // each follows its length

  pixels = malloc(4 * side * side);
  cr = cairo_create(cairo_image_surface_create_for_data((unsigned char *)pixels, CAIRO_FORMAT_RGB24, side, side, 4 * side));
  cairo_scale(cr, 1.0 / SUBPIXELS, 1.0 / SUBPIXELS);
  drawn = (Box){0, 0, side, side};
  return argc > 2 ? write_gif(scenes, frames, argv[2]) : write_raw(scenes, frames);
}
