import { readFileSync } from "node:fs";
import solc from "solc";

export const SETTINGS = {
  evmVersion: "cancun",
  optimizer: { enabled: true, runs: 200 },
  viaIR: true,
  // Without the metadata's hash, a change to a comment leaves the bytecode alone.
  metadata: { bytecodeHash: "none" },
};

const library = (path) => ({ contents: readFileSync(new URL(`node_modules/${path}`, import.meta.url), "utf8") });

/** From {file name: source} to {contract name: {abi, bytecode}}, for the deployable ones. A warning is an error. */
export function compile(sources, { only = Object.keys(sources) } = {}) {
  const input = {
    language: "Solidity",
    sources: Object.fromEntries(Object.entries(sources).map(([file, content]) => [file, { content }])),
    settings: {
      ...SETTINGS,
      outputSelection: Object.fromEntries(only.map((file) => [file, { "*": ["abi", "evm.bytecode.object"] }])),
    },
  };
  const output = JSON.parse(solc.compile(JSON.stringify(input), { import: library }));
  const ours = (output.errors ?? []).filter(
    ({ severity, sourceLocation }) => severity === "error" || !sourceLocation?.file.startsWith("@"),
  );
  if (ours.length) throw new Error(ours.map((problem) => problem.formattedMessage).join("\n"));
  return Object.fromEntries(
    Object.values(output.contracts)
      .flatMap(Object.entries)
      .filter(([, { abi, evm }]) => evm.bytecode.object && abi.some(({ type }) => type === "function" || type === "constructor"))
      .map(([name, { abi, evm }]) => [name, { abi, bytecode: `0x${evm.bytecode.object}` }]),
  );
}
