// What a server puts inside the element: a declarative shadow root, which holds its place before any script runs.
import { Options } from "../../internal/widget/script/options.js";
import { HOST_STYLE, sizeStyle } from "../../internal/widget/script/style.js";

/** Reads attributes as the element will. It is for the element to report bad ones. @param {Record<string, string | undefined>} attributes */
export const optionsOf = (attributes) => new Options(
  /** @type {Element} */ ({ getAttribute: (name) => attributes[name] ?? null }), () => {});

/** @param {Options} options @param {string} still */
export const wrap = (options, still) => `<template shadowrootmode="open"><style>${HOST_STYLE}${sizeStyle(options.ownSize)}
svg { display: block; width: 100%; height: 100%; fill: currentcolor; scale: ${options.zoom} }</style>${still}</template>`;
