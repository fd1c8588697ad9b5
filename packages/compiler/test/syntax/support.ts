import { parse } from "../../src/parser/parse.ts";
import { preprocess } from "../../src/preprocessor/preprocess.ts";
import { Diagnostics } from "../../src/source/diagnostics.ts";
import { getSpanLocation, SourceFile } from "../../src/source/source-file.ts";

export function expandSource(source, options = {}, diagnostics = new Diagnostics()) {
  const result = preprocess(new SourceFile("k.cl", source), options, diagnostics);
  const text = result.tokens
    .slice(0, -1)
    .map((token) => token.text)
    .join(" ");
  return { ...result, text, diagnostics, messages: formatDiagnostics(diagnostics) };
}

export function parseSource(source, options = {}) {
  const { tokens, diagnostics } = expandSource(source, options);
  const unit = parse(tokens, (name) => /^(uint|size_t|image2d_t|(float|int)[24])$/.test(name), diagnostics);
  return { ...unit, diagnostics, messages: formatDiagnostics(diagnostics) };
}

function formatDiagnostics({ list }) {
  return list.map(({ span, message }) => `${getSpanLocation(span).line}:${getSpanLocation(span).column} ${message}`);
}
