// The bearer token, which the dashboard and the explorer share. Each tab keeps it in its session storage and hands it to
// a new tab that asks, so links open anywhere, and yet it is gone with the last tab.
const KEY = 'learnergraph:token';
const PATIENCE_MS = 100;

type Message = { kind: 'wanted' } | { kind: 'offered'; token: string } | { kind: 'forgotten' };

const tabs = new BroadcastChannel(KEY);
const tell = (message: Message) => tabs.postMessage(message);

/** Takes the token out of the address, so that it stays out of bookmarks, or else from another tab. */
export async function findToken(): Promise<void> {
  const address = new URL(location.href);
  if (address.searchParams.has('token')) {
    keepToken(address.href);
    address.searchParams.delete('token');
    history.replaceState(null, '', address);
  }
  let onOffer: () => void = () => location.reload();
  tabs.onmessage = ({ data }: MessageEvent<Message>) => {
    const token = sessionStorage.getItem(KEY);
    if (data.kind === 'wanted' && token) tell({ kind: 'offered', token });
    if (data.kind === 'forgotten') forgetHere();
    if (data.kind === 'offered' && !token && keepToken(data.token)) onOffer();
  };
  if (hasToken()) return;
  tell({ kind: 'wanted' });
  await new Promise<void>((resolve) => {
    onOffer = resolve;
    setTimeout(resolve, PATIENCE_MS);
  });
  onOffer = () => location.reload();
}

/** Takes a token, or a link that holds one. False if no header could carry it. */
export function keepToken(text: string): boolean {
  const token = (URL.parse(text)?.searchParams.get('token') ?? text).trim().replace(/^Bearer +/i, '');
  if (!/^[ -~]+$/.test(token)) return false;
  sessionStorage.setItem(KEY, token);
  return true;
}

export function hasToken(): boolean {
  return sessionStorage.getItem(KEY) !== null;
}

/** Empty without a token: a proxy may add the header itself. */
export function authorization(): Record<string, string> {
  const token = sessionStorage.getItem(KEY);
  return token ? { authorization: `Bearer ${token}` } : {};
}

export function signOut(): void {
  tell({ kind: 'forgotten' });
  forgetHere();
}

function forgetHere(): void {
  // The explorer's tabs and history go too. It saves after a delay, which may end while the next page loads.
  sessionStorage.clear();
  addEventListener('pagehide', () => sessionStorage.clear());
  location.replace('/');
}
