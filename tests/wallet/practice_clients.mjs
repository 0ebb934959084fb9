// Uses a node as a dapp would and prints what it saw: node practice_clients.mjs LIBRARY URL KEY
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const contracts = new URL("../../contracts/", import.meta.url);
const require = createRequire(contracts);
const { abi, bytecode } = JSON.parse(readFileSync(new URL("build/PlayCoin.json", contracts)));
const [library, url, key] = process.argv.slice(2);
const TOO_MUCH = 10n ** 12n;

async function ethers() {
  const { ContractFactory, JsonRpcProvider, Wallet } = require("ethers");
  // ethers remembers a nonce for 250 ms, which is longer than a block takes here.
  const provider = new JsonRpcProvider(url, undefined, { cacheTimeout: -1 });
  const wallet = new Wallet(key, provider);
  const coin = await new ContractFactory(abi, bytecode, wallet).deploy();
  await coin.waitForDeployment();
  const receipt = await (await coin.faucet(wallet.address)).wait();
  const logs = await coin.queryFilter(coin.filters.Transfer(null, wallet.address));
  const refusal = await coin.transfer.staticCall(wallet.address, TOO_MUCH).catch((error) => error.revert);
  provider.destroy();
  return {
    succeeded: receipt.status === 1,
    minted: logs.map((log) => Number(log.args.value)),
    error: refusal.name,
  };
}

async function viem() {
  const { createWalletClient, http, publicActions } = require("viem");
  const account = require("viem/accounts").privateKeyToAccount(key);
  const client = createWalletClient({ account, transport: http(url) }).extend(publicActions);
  const mined = async (sending) => client.waitForTransactionReceipt({ hash: await sending });
  const { contractAddress: address } = await mined(client.deployContract({ abi, bytecode }));
  const write = (functionName, ...args) => client.writeContract({ address, abi, functionName, args });
  const receipt = await mined(write("faucet", account.address));
  const filter = { eventName: "Transfer", args: { to: account.address }, fromBlock: 0n };
  const logs = await client.getContractEvents({ address, abi, ...filter });
  const refusal = await write("transfer", account.address, TOO_MUCH).catch((error) => error.cause.data);
  return {
    succeeded: receipt.status === "success",
    minted: logs.map((log) => Number(log.args.value)),
    error: refusal.errorName,
  };
}

console.log(JSON.stringify(await { ethers, viem }[library]()));
