version: 1
name: gradient
shape: cloud
fill: [fa520f, ffd800]
states: {waiting: done}
