# "buddy docs" draws these pictures, at paths relative to this file.
# "buddy render --help" explains the options, and "buddy list" their values.
defaults:
  size: 128
  # color: purple # an ink's name, or hex without the # (1084fe)

pictures:
  # A WebP has smooth edges on any page, so one file suits every theme.
  - {out: buddy/done.webp, state: done, animate: true, fps: 25, quality: small}
  # A GIF needs a background. A light and a dark one make a pair, for which a <picture> element is printed.
  - {out: buddy/done.gif, state: done, fps: 25, max-bytes: 500kB}
  - {out: buddy/done-dark.gif, state: done, fps: 25, max-bytes: 500kB, theme: dark, background: 0d1117} # GitHub's dark page
  - {out: buddy/working.svg, state: working}
  - {out: buddy/avatar.png, scale: 2}
