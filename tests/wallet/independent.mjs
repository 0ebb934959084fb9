// Signs in to a site and buys 5 tickets with a permit, with viem alone: node independent.mjs JSON

import { createRequire } from "node:module";

const require = createRequire(new URL("../../contracts/", import.meta.url));
const { createWalletClient, hexToString, http, parseAbi, parseSignature, publicActions } = require("viem");
const { parseSiweMessage, validateSiweMessage } = require("viem/siwe");

const { site, node, key, cookies, token, game } = JSON.parse(process.argv[2]);
const account = require("viem/accounts").privateKeyToAccount(key);
const client = createWalletClient({ account, transport: http(node) }).extend(publicActions);

async function post(path, fields) {
  const answer = await fetch(site + path, {
    method: "POST",
    headers: {
      cookie: Object.entries(cookies)
        .map((each) => each.join("="))
        .join("; "),
    },
    body: new URLSearchParams({ ...fields, csrfmiddlewaretoken: cookies.csrftoken }),
  });
  return answer.json();
}

const message = hexToString((await post("/wallet/connect/challenge/", { address: account.address })).message);
const parsed = parseSiweMessage(message);
const isStandard = validateSiweMessage({ message: parsed, address: account.address, domain: new URL(site).host });
const signedIn = await post("/wallet/connect/verify/", { signature: await account.signMessage({ message }) });

const abi = parseAbi([
  "function nonces(address) view returns (uint256)",
  "function buyWithPermit(uint256 amount, uint256 deadline, uint8 v, bytes32 r, bytes32 s)",
]);
const [value, deadline] = [5_000_000n, 2n ** 40n];
const { name, version, chainId, verifyingContract } = (await client.getEip712Domain({ address: token })).domain;
const nonce = await client.readContract({ address: token, abi, functionName: "nonces", args: [account.address] });
const fields = { owner: "address", spender: "address", value: "uint256", nonce: "uint256", deadline: "uint256" };
const { v, r, s } = parseSignature(
  await account.signTypedData({
    domain: { name, version, chainId, verifyingContract },
    types: { Permit: Object.entries(fields).map(([name, type]) => ({ name, type })) },
    primaryType: "Permit",
    message: { owner: account.address, spender: game, value, nonce, deadline },
  }),
);
const args = [value, deadline, v, r, s];
const hash = await client.writeContract({ address: game, abi, functionName: "buyWithPermit", args });
const { status } = await client.waitForTransactionReceipt({ hash, pollingInterval: 50 });
console.log(JSON.stringify({ isStandard, signedIn, status }));
