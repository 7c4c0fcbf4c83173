# The project's pictures. Draw them with: go run ./cmd/buddy docs
defaults: {scale: 2}
pictures:
  - &effect {out: effect.gif, sheet: states, color: purple, size: 96, scale: 1, fps: 25, duration: 6.2s, quality: best, max-bytes: 500000}
  - {<<: *effect, out: effect-dark.gif, theme: dark}

  # The boards have backgrounds, so that their text is legible on any page.
  - {out: pictures/states.png, sheet: states, background: ffffff}
  - {out: pictures/states-dark.png, sheet: states, background: 14161a, theme: dark}
  - {out: pictures/sizes.png, sheet: sizes, background: ffffff}
  - {out: pictures/sizes-dark.png, sheet: sizes, background: 14161a, theme: dark}
  - {out: pictures/faces.png, sheet: faces, background: ffffff}
  - {out: pictures/faces-dark.png, sheet: faces, background: 14161a, theme: dark}
  - {out: pictures/colors.png, sheet: colors, background: ffffff}
  - {out: pictures/colors-dark.png, sheet: colors, background: 14161a, theme: dark}
  - {out: pictures/shapes.png, sheet: shapes, background: ffffff}
  - {out: pictures/shapes-dark.png, sheet: shapes, background: 14161a, theme: dark}
  - {out: pictures/moods.png, sheet: moods, background: ffffff}
  - {out: pictures/moods-dark.png, sheet: moods, background: 14161a, theme: dark}
  - {out: pictures/seeds.png, sheet: seeds, background: ffffff}
  - {out: pictures/seeds-dark.png, sheet: seeds, background: 14161a, theme: dark}
  - {out: pictures/filmstrip.png, sheet: filmstrip, background: ffffff}
  - {out: pictures/filmstrip-dark.png, sheet: filmstrip, background: 14161a, theme: dark}
  - {out: pictures/sidebar.png, sheet: sidebar, background: ffffff}
  - {out: pictures/sidebar-dark.png, sheet: sidebar, background: 14161a, theme: dark}
