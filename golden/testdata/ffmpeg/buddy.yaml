# Baselines of the formats that only the command writes. The tests of cmd/buddy check them.
defaults: {state: working, size: 32, fps: 5, duration: 2s}
pictures:
  - {out: working.webp, animate: true}
  - {out: working.mp4}
  - {out: working.webm, background: transparent}
