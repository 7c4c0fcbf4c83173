/** Package bundle writes this module: engine.bin in base64. */
export const PACKED_ENGINE: string;
