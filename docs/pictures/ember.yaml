version: 1
name: ember
outline: ember.svg
fill: original
ribbons: [ffd800, ff3d54, fa520f, ff9d1c]
