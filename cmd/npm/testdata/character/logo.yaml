version: 1
name: logo
outline: logo.svg
fill: original
motions:
  hop:
    length: 900ms
    body:
      y: {0s: 0, 300ms: {to: -0.2, ease: out}, 600ms: {to: 0, ease: in}}
    props:
      - {kind: ring, radius: 1.35, sweep: progress}
