version: 1
states: {working: pogo}
motions:
  pogo:
    length: 1s
    still: 450ms
    eyes: {0s: neutral, 300ms: smile, 700ms: smile}
    body:
      scale: 0.8
      pivot: 1
      y: {150ms: 0.25, 450ms: {to: -0.4, ease: out}, 750ms: {to: 0.25, ease: in}}
      stretch: {0s: 1, 150ms: 0.75, 300ms: 1.15, 700ms: 1.05, 800ms: 0.8}
    props:
      - kind: star
        color: yellow
        count: 2
        x: {each: [-1.1, 1.1]}
        y: -0.7
        radius: 0.3
        scale: {300ms: 0, 450ms: {to: 1, ease: overshoot}, 800ms: 0}
