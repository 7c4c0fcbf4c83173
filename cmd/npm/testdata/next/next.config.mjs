// Its badge moves about while a page compiles, which would count as a layout shift.
export default { devIndicators: false };
