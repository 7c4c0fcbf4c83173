# The project's pictures. Draw them with: go run ./cmd/buddy docs
defaults: {scale: 2}
pictures:
  - &effect {out: effect.gif, sheet: states, color: purple, size: 96, scale: 1, fps: 25, duration: 6.2s, quality: best, max-bytes: 500000}
  - {<<: *effect, out: effect-dark.gif, theme: dark, background: 0d1117} # GitHub's dark page
  - &moods {out: pictures/moods.gif, sheet: states, scale: 1, fps: 20, duration: 2.5s, max-bytes: 400000, cells: [
      happy, excited, curious, mood-thinking, humming, proud, shy, sleeping,
      listening, speaking, searching, writing, sending, orbit, celebrate, success]}
  - {<<: *moods, out: pictures/moods-dark.gif, theme: dark, background: 0d1117}
  - &cues {out: pictures/cues.gif, sheet: sizes, cue: true, scale: 1, fps: 25, max-bytes: 400000}
  - {<<: *cues, out: pictures/cues-dark.gif, theme: dark, background: 0d1117}

  - {out: pictures/states.png, sheet: states}
  - {out: pictures/states-dark.png, sheet: states, theme: dark, background: 0d1117}
  - {out: pictures/faces.png, sheet: faces}
  - {out: pictures/faces-dark.png, sheet: faces, theme: dark, background: 0d1117}
  - {out: pictures/colors.png, sheet: colors}
  - {out: pictures/colors-dark.png, sheet: colors, theme: dark, background: 0d1117}
  - {out: pictures/shapes.png, sheet: shapes}
  - {out: pictures/shapes-dark.png, sheet: shapes, theme: dark, background: 0d1117}
  - {out: pictures/moods.png, sheet: moods}
  - {out: pictures/moods-dark.png, sheet: moods, theme: dark, background: 0d1117}
  - {out: pictures/seeds.png, sheet: seeds}
  - {out: pictures/seeds-dark.png, sheet: seeds, theme: dark, background: 0d1117}
  - {out: pictures/filmstrip.png, sheet: filmstrip}
  - {out: pictures/filmstrip-dark.png, sheet: filmstrip, theme: dark, background: 0d1117}
  - {out: pictures/sidebar.png, sheet: sidebar}
  - {out: pictures/sidebar-dark.png, sheet: sidebar, theme: dark, background: 0d1117}

  - &ember {out: pictures/ember.gif, sheet: states, character: pictures/ember.yaml, keep-body: true, size: 80, scale: 1, fps: 20, max-bytes: 500000}
  - {<<: *ember, out: pictures/ember-dark.gif, theme: dark, background: 0d1117}

  # These are transparent, so one file serves both themes.
  - {out: pictures/dots-bold.svg, state: thinking, animate: true}
  - {out: pictures/dots-slim.svg, state: thinking, animate: true, dots: slim}
  - {out: pictures/keep-body-thinking.svg, state: thinking, animate: true, shape: cloud, keep-body: true}
  - {out: pictures/keep-body-blocked.svg, state: blocked, shape: cloud, keep-body: true}
  - {out: pictures/animated.svg, state: idle, animate: true, color: orange}
  - {out: pictures/apng.png, state: thinking, animate: true, shape: hex, keep-body: true, color: green, fps: 20}
  - {out: pictures/pogo.png, character: pictures/pogo.yaml, state: pogo, animate: true, fps: 30}
  - {out: pictures/pet, preset: codex-pet, seed: agent-7}
  - {out: pictures/icon.ico}
  - {out: pictures/sprites.png, atlas: true, state: working, size: 48, scale: 1, fps: 3.5}
  - {out: pictures/slack.gif, preset: slack, state: working, color: pink}
