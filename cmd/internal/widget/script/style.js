// The element is laid out like a square image: its size gives way to a CSS width or height.
export const BOX_STYLE = `display: inline-block; flex: none; vertical-align: middle; contain: size; aspect-ratio: 1;
width: fit-content; height: fit-content; min-width: 0; min-height: 0`;
export const HOST_STYLE = `:host { ${BOX_STYLE} } :host([hidden]) { display: none }`;

/** @param {number} size */
export const sizeStyle = (size) => `:host { contain-intrinsic-inline-size: ${size}px }`;

// Layout rounds lengths down. The .003px keeps a whole number of device pixels whole.
// In a busy page each step of a strip revisits every box and positioned layer round it, so there are few.
// Nothing but the transitions tells of visibility: hidden, or of a new inherited colour.
export const STYLE = `
#root { display: flow-root; direction: ltr; writing-mode: horizontal-tb; transition: visibility 1ms; forced-color-adjust: none; print-color-adjust: exact }
#root * { pointer-events: none }
#root #box { contain: strict; isolation: isolate; width: calc(var(--side) + .003px); height: calc(var(--side) + .003px) }
#box div[class=""] { display: contents }
.fading, .ribbons, img, canvas, div > svg { position: absolute; top: 0; left: 0; width: 100%; height: 100% }
canvas { transition: color 1ms }
svg { fill: currentcolor }
.ink { height: 100%; background: currentcolor; mask-repeat: no-repeat }
.ribbons { overflow: clip }
.ribbons, .fading { mix-blend-mode: plus-lighter }`;
