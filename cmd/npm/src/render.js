  let engine;
  try {
    engine = await (loading ??= compileEngine().then(Engine.start));
    return drawSVG(engine, options);
  } finally {
    if (!engine || engine.isBroken) loading = undefined;
  }
}
