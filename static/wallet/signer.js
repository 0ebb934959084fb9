// Carries the server's requests to the wallet that the player picks (EIP-6963, EIP-1193), and its answers back.
// The server writes every message and transaction; nothing here knows a contract.

const CHOSEN = "wallet";
const CODES = { 4001: "rejected", 4100: "locked", 4900: "locked", 4901: "wrongChain", "-32002": "pending" };
const announced = new Map();
// The step that this page last sent, so that the next one follows without another click.
let lastSent;

// Its `key` names one of the texts in browser_wallet.html. Without one, its message is the server's.
class Problem extends Error {
  constructor({ key, message }) {
    super(message);
    this.key = key;
  }
}

addEventListener("eip6963:announceProvider", ({ detail }) => {
  if (!detail?.info || !detail.provider || announced.has(detail.info.uuid)) return;
  announced.set(detail.info.uuid, detail);
  for (const element of document.querySelectorAll("browser-wallet")) showChoices(element);
});
dispatchEvent(new Event("eip6963:requestProvider"));

export function offerWallets(element) {
  showChoices(element);
  const { id, position } = element.dataset;
  if (id && id === lastSent?.id && Number(position) > lastSent.position) run(element, lastSent.wallet);
}

function texts(element) {
  return element.querySelector("template").dataset;
}

function available(element) {
  if (announced.size || !window.ethereum) return [...announced.values()];
  return [{ info: { name: texts(element).unnamed, rdns: "injected" }, provider: window.ethereum }];
}

function remembered(rdns) {
  try {
    return rdns ? localStorage.setItem(CHOSEN, rdns) : localStorage.getItem(CHOSEN);
  } catch {
    return null; // Storage is blocked, so the player picks each time.
  }
}

function showChoices(element, { all = !element.dataset.label } = {}) {
  const wallets = available(element);
  const usual = all ? [] : wallets.filter(({ info }) => info.rdns === remembered());
  const buttons = (usual.length ? usual : wallets).map((wallet) => buttonFor(element, wallet));
  element.querySelector("[data-choices]").replaceChildren(...buttons);
  element.querySelector("[data-none]").hidden = wallets.length > 0;
}

function buttonFor(element, wallet) {
  const { label } = element.dataset;
  const { name, icon } = wallet.info;
  const button = Object.assign(document.createElement("button"), { className: label && !element.dataset.token ? "button" : "button quiet" });
  if (icon?.startsWith("data:image/")) button.append(Object.assign(new Image(28, 28), { src: icon, alt: "" }));
  button.append(label ? `${label} ${name}` : name);
  button.addEventListener("click", () => run(element, wallet));
  return button;
}

async function run(element, wallet) {
  const [problem, busy] = ["[data-problem]", "[data-busy]"].map((part) => element.querySelector(part));
  if (!busy.hidden) return;
  [problem.hidden, busy.hidden] = [true, false];
  element.ariaBusy = "true";
  try {
    const { token, sign, id } = element.dataset;
    await (token ? addToken : sign ? signTypedData : id ? sendStep : signIn)(element, wallet);
  } catch (error) {
    problem.textContent = explain(error, texts(element));
    [problem.hidden, busy.hidden] = [false, true];
    element.ariaBusy = null;
    // The linked account may be in another of the player's wallets.
    if (error?.key === "wrongAccount") showChoices(element, { all: true });
    element.scrollIntoView({ block: "nearest" });
    // After the server's refusal the step may no longer be on offer.
    if (error instanceof Problem && !error.key) refresh(element);
  }
}

function codeOf(error) {
  return error?.data?.originalError?.code ?? error?.code;
}

function explain(error, words) {
  if (error instanceof Problem) return words[error.key] ?? error.message;
  if (codeOf(error) in CODES) return words[CODES[codeOf(error)]];
  const said = String(error?.data?.message ?? error?.message ?? error);
  return /insufficient funds/i.test(said) ? words.noGas : `${words.other} ${said.slice(0, 200)}`;
}

async function post(element, url, fields = {}) {
  const body = new URLSearchParams(fields);
  for (const { name, value } of element.querySelectorAll("input")) body.set(name, value);
  const response = await fetch(url, { method: "POST", body }).catch(() => null);
  // The login has expired, and the page itself leads to a new one and back.
  if (response?.redirected) location.reload();
  const answer = await response?.json().catch(() => null);
  if (!answer) throw new Problem({ key: "offline" });
  if (answer.error) throw new Problem({ message: answer.error });
  return answer;
}

async function useChain(element, provider) {
  const chain = JSON.parse(texts(element).chain);
  const isOnIt = async () => Number(await provider.request({ method: "eth_chainId" })) === Number(chain.chainId);
  const switchToIt = () => provider.request({ method: "wallet_switchEthereumChain", params: [{ chainId: chain.chainId }] });
  if (await isOnIt()) return;
  try {
    await switchToIt().catch(async (error) => {
      // 4902 means an unknown chain, but not every wallet says it that way.
      if ([4001, -32002].includes(codeOf(error)) || !chain.rpcUrls.length) throw error;
      await provider.request({ method: "wallet_addEthereumChain", params: [chain] });
      if (!(await isOnIt())) await switchToIt();
    });
  } catch (error) {
    if (codeOf(error) === -32002) throw error;
  }
  if (!(await isOnIt())) throw new Problem({ key: "wrongChain" });
}

async function signIn(element, { info, provider }) {
  const [address] = await provider.request({ method: "eth_requestAccounts" });
  if (!address) throw new Problem({ key: "locked" });
  let answer = await post(element, element.dataset.challenge, { address });
  if (answer.message) {
    await useChain(element, provider);
    const signature = await provider.request({ method: "personal_sign", params: [answer.message, address] });
    answer = await post(element, element.dataset.verify, { signature });
    remembered(info.rdns);
  }
  location.assign(answer.redirect);
}

async function addToken(element, { provider }) {
  await useChain(element, provider);
  const options = { address: element.dataset.token, symbol: "FIF", decimals: 6 };
  await provider.request({ method: "wallet_watchAsset", params: { type: "ERC20", options } });
  element.querySelector("[data-busy]").hidden = true;
  element.ariaBusy = null;
}

async function useAccount(element, { info, provider }) {
  const { address } = element.dataset;
  const accounts = await provider.request({ method: "eth_requestAccounts" });
  if (!accounts.some((each) => each.toLowerCase() === address.toLowerCase())) throw new Problem({ key: "wrongAccount" });
  await useChain(element, provider);
  remembered(info.rdns);
}

async function signTypedData(element, wallet) {
  const { address, sign } = element.dataset;
  await useAccount(element, wallet);
  const { typed_data: data } = await post(element, sign);
  const signature = await wallet.provider.request({ method: "eth_signTypedData_v4", params: [address, JSON.stringify(data)] });
  location.assign((await post(element, sign, { signature, nonce: data.message.nonce })).redirect);
}

async function sendStep(element, wallet) {
  const { id, position, address, next, sent, declined } = element.dataset;
  const { provider } = wallet;
  await useAccount(element, wallet);
  lastSent = { id, position: Number(position), wallet };
  let asked = await post(element, next);
  if (asked.permit) {
    const signature = await provider.request({ method: "eth_signTypedData_v4", params: [address, JSON.stringify(asked.permit)] });
    asked = await post(element, next, { signature });
  }
  if (asked.transaction) {
    const hash = await provider.request({ method: "eth_sendTransaction", params: [asked.transaction] }).catch(async (error) => {
      await post(element, declined, { script: "" });
      throw error;
    });
    await post(element, sent, { hash });
  }
  refresh(element);
}

function refresh(element) {
  element.closest("[data-polled]")?.querySelector("[data-poll]")?.dispatchEvent(new Event("refresh"));
}
