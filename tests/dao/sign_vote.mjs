// Signs a vote from the Fund's own description of itself, and posts it to the site.
// node sign_vote.mjs NODE_URL FUND PROPOSAL_URL KEY REASON
import { createRequire } from "node:module";

const require = createRequire(new URL("../../contracts/", import.meta.url));
const { createPublicClient, http, parseAbi } = require("viem");
const [nodeUrl, address, proposalUrl, key, reason] = process.argv.slice(2);
const account = require("viem/accounts").privateKeyToAccount(key);
const client = createPublicClient({ transport: http(nodeUrl) });

const { name, version, chainId, verifyingContract } = (await client.getEip712Domain({ address })).domain;
const abi = parseAbi(["function nonces(address) view returns (uint256)"]);
const nonce = await client.readContract({ address, abi, functionName: "nonces", args: [account.address] });
const proposalId = BigInt(`0x${proposalUrl.split("/").at(-2)}`);
const fields = { proposalId: "uint256", support: "uint8", voter: "address", nonce: "uint256" };
const primaryType = reason ? "ExtendedBallot" : "Ballot";
const members = Object.entries(reason ? { ...fields, reason: "string", params: "bytes" } : fields);
const vote = { voter: account.address, support: 1, reason };
const signature = await account.signTypedData({
  domain: { name, version, chainId, verifyingContract },
  types: { [primaryType]: members.map(([name, type]) => ({ name, type })) },
  primaryType,
  message: { ...vote, proposalId, nonce, params: "0x" },
});
const body = JSON.stringify({ ...vote, nonce: Number(nonce), signature });
const answer = await fetch(`${proposalUrl}vote.json`, { method: "POST", body });
console.log(await answer.text());
